// For those who must read source exactly as the compiler does.
export { lex } from '../compiler/lex/lexer';
export type { Token } from '../compiler/lex/token';
