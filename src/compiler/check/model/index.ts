export * from './describe';
export type * from './entity';
export type * from './expression';
export type * from './program';
export type * from './statement';
export * from './type';
export * from './types';
