// The syntax tree. Nodes are immutable, so a template is instantiated by checking the same nodes again.
export type * from './ast-declaration';
export type * from './ast-expression';
export type * from './ast-name';
export type * from './ast-statement';
export type * from './ast-type';
