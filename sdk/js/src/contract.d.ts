// The types of `agent.wit`, as the engine hands them over.

declare module 'human42:agent/types@1.0.0' {
  export interface Column {
    feature: string;
    typical: number;
    weight: number;
    /** Two little-endian bytes for each idea. */
    readings: Uint8Array;
  }

  export interface Pool {
    ideas: number;
    columns: Column[];
  }

  export type State = Record<'standing' | 'allowance' | 'activation' | 'hunger', number>;
}

declare module 'human42:agent/log@1.0.0' {
  export function line(text: string): void;
}

declare module 'human42:agent/files@1.0.0' {
  export function read(name: string): Uint8Array;
  export function write(name: string, data: Uint8Array): void;
  export function names(): string[];
  export function remove(name: string): void;
}

declare module 'wasi:cli/exit@0.2.12' {
  export function exit(status: { tag: 'ok' | 'err' }): never;
}

/** Where each line of the bundle came from, unless that is this package. The build appends it. */
declare const HUMAN42_ORIGINS: Record<string, string>;
