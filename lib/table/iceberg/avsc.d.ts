// The part of avsc that needs nothing of Node's. Its own declarations cover only its main entry.
declare module "avsc/etc/browser/avsc-types.js" {
  class Type {
    constructor(schema: object, options: object);
    static forSchema(schema: unknown, options: object): Type;
    /** The offset is negative if the bytes end too soon. */
    decode(bytes: Uint8Array, position: number): { value: unknown; offset: number };
    _read(tap: unknown): unknown;
    _createBranchConstructor(): unknown;
  }
  const avsc: { Type: typeof Type; types: { LongType: { __with(methods: object): Type } } };
  export default avsc;
}
