// Splits a WebAssembly module in two, as Binaryen's wasm-split does, so that rare code stays out of the first load.
//
// Both parts keep every function's index, so no instruction is rewritten. Where a part lacks a function it has a stub,
// which calls the other part through a table added for the purpose. The rest imports the first part's memory, tables,
// globals and imports. www/engine/rest.ts joins them. https://webassembly.github.io/spec/core/binary/ has the format.

const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
};
const HEADER = Buffer.from("\0asm\x01\0\0\0");
const KIND = { function: 0, table: 1, memory: 2, global: 3 };
const [FUNCREF, FUNCTION_TYPE, FUNCTION_NAMES] = [0x70, 0x60, 1];
const [IF, EMPTY, END, CALL_INDIRECT, LOCAL_GET, TABLE_GET, I32_CONST, REF_IS_NULL] = [
  0x04, 0x40, 0x0b, 0x11, 0x20, 0x25, 0x41, 0xd1,
];
/** A function of at most this many bytes is in both parts: a stub would save little, and slow down a leaf. */
const SMALL = 200;

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes.readUInt8(this.at++);
  }

  /** Unsigned LEB128. */
  number() {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their count. */
  sized() {
    const size = this.number();
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }

  /** @type {<T>(item: (reader: Reader) => T) => T[]} */
  list = (item) => Array.from({ length: this.number() }, () => item(this));

  /** The bytes of a table's or memory's least size and optional greatest. */
  limits() {
    const start = this.at;
    for (let count = 1 + (this.byte() & 1); count > 0; count--) this.number();
    return this.bytes.subarray(start, this.at);
  }
}

/** @typedef {number | Buffer | Pieces[]} Pieces bytes, in any nesting */

/** @type {(pieces: Pieces) => Buffer} */
const join = (pieces) =>
  Array.isArray(pieces) ? Buffer.concat(pieces.map(join)) : typeof pieces === "number" ? Buffer.of(pieces) : pieces;
/** @type {(value: number, last?: number) => Pieces} */
const number = (value, last = 127) => (value <= last ? value : [(value & 127) | 128, number(value >> 7, last)]);
/** A constant is signed, so its last byte holds one bit fewer. @type {(value: number) => Pieces} */
const constant = (value) => [I32_CONST, number(value, 63)];
/** @type {(pieces: Pieces) => Pieces} */
const sized = (pieces) => [number(join(pieces).length), pieces];
/** @type {(items: Pieces[]) => Pieces} */
const list = (items) => [number(items.length), items];
/** @type {(text: string) => Pieces} */
const name = (text) => sized(Buffer.from(text));

/** @type {(section: Buffer | undefined, more: Pieces[]) => Pieces} */
function extended(section, more) {
  const reader = new Reader(section ?? Buffer.of(0));
  return [number(reader.number() + more.length), reader.bytes.subarray(reader.at), more];
}

/** @type {(sections: Iterable<[number, Pieces]>) => Buffer} */
const write = (sections) => join([HEADER, [...sections].map(([id, content]) => [id, sized(join(content))])]);

/** @param {Buffer} module */
function parse(module) {
  /** @type {Map<number, Buffer>} */
  const sections = new Map();
  /** @type {Map<number, string>} */
  let names = new Map();
  for (const reader = new Reader(module.subarray(HEADER.length)); !reader.isDone; ) {
    const [id, content] = [reader.byte(), new Reader(reader.sized())];
    if (id !== SECTION.custom) sections.set(id, content.bytes);
    if (id !== SECTION.custom || String(content.sized()) !== "name") continue;
    while (!content.isDone) {
      const [kind, part] = [content.byte(), new Reader(content.sized())];
      if (kind === FUNCTION_NAMES) names = new Map(part.list((each) => [each.number(), String(each.sized())]));
    }
  }
  /** @type {<T>(id: number, item: (reader: Reader) => T) => T[]} */
  const read = (id, item) => new Reader(sections.get(id) ?? Buffer.of(0)).list(item);
  const arities = read(SECTION.type, (each) => [each.byte(), each.sized(), each.sized()].map(join)[1]?.length ?? 0);
  const imports = read(SECTION.import, (each) => {
    const [, field, kind] = [each.sized(), each.sized(), each.byte()];
    if (kind !== KIND.function) throw new Error(`the import ${field} is not a function`);
    return number(each.number());
  });
  const globals = read(SECTION.global, (each) => {
    const [type, isMutable, opcode] = [each.byte(), each.byte(), each.byte()];
    each.number();
    if (opcode !== I32_CONST || each.byte() !== END) throw new Error("a global is not a constant i32");
    return [type, isMutable];
  });
  const types = read(SECTION.function, (each) => each.number());
  const functions = read(SECTION.code, (each) => each.sized()).map((body, place) => {
    const [index, type] = [imports.length + place, types[place] ?? 0];
    return { index, type, body, arity: arities[type] ?? 0, name: names.get(index) ?? "" };
  });
  const tables = read(SECTION.table, (each) => [each.byte(), each.limits()]);
  const memories = read(SECTION.memory, (each) => each.limits());
  return { sections, typeCount: arities.length, imports, globals, functions, tables, memories };
}

/** The module whole, without its names. @type {(module: Buffer) => Buffer} */
export const stripped = (module) => write(parse(module).sections);

/**
 * @param {Buffer} module with its functions' names, which neither part keeps
 * @param {(name: string) => boolean} isRare
 * @returns {{ first: Buffer, rest: Buffer }}
 */
export function split(module, isRare) {
  const { sections, typeCount, imports, globals, functions, tables, memories } = parse(module);
  const large = functions.filter(({ body }) => body.length > SMALL);
  if (large.some((each) => !each.name)) throw new Error("the module has lost its functions' names");
  const [rare, common] = [large.filter((each) => isRare(each.name)), large.filter((each) => !isRare(each.name))];

  // Slot 0 of the added table holds what fetches the rest, for a stub that finds its own slot empty.
  const link = number(tables.length);
  const linkType = [FUNCREF, 0, number(1 + large.length)];
  const slots = new Map([...rare, ...common].map((each, place) => [each, 1 + place]));
  /** @type {(own: typeof functions, start: number) => Pieces} */
  const filling = (own, start) => [2, link, constant(start), END, 0, list(own.map(({ index }) => number(index)))];
  /** @type {(missing: typeof functions) => Pieces} */
  const code = (missing) => {
    const stubs = new Set(missing);
    const bodies = functions.map((each) => {
      if (!stubs.has(each)) return each.body;
      const slot = constant(slots.get(each) ?? 0);
      const fetch = [
        slot,
        TABLE_GET,
        link,
        REF_IS_NULL,
        IF,
        EMPTY,
        constant(0),
        CALL_INDIRECT,
        number(typeCount),
        link,
        END,
      ];
      const parameters = Array.from({ length: each.arity }, (_, k) => [LOCAL_GET, number(k)]);
      return [0, missing === rare ? fetch : [], parameters, slot, CALL_INDIRECT, number(each.type), link, END];
    });
    return list(bodies.map(sized));
  };

  const shared = Object.entries({
    function: imports,
    table: [...tables, linkType],
    memory: memories,
    global: globals,
  }).flatMap(([kind, all]) =>
    all.map((type, index) => ({
      field: name(type === linkType ? "link" : `${kind}${index}`),
      kind: KIND[/** @type {keyof typeof KIND} */ (kind)],
      index,
      type,
    })),
  );
  /** @type {(id: number, more: Pieces[]) => [number, Pieces]} */
  const withMore = (id, more) => [id, extended(sections.get(id), more)];

  const first = new Map([
    ...sections,
    withMore(SECTION.type, [[FUNCTION_TYPE, 0, 0]]),
    withMore(SECTION.table, [linkType]),
    withMore(
      SECTION.export,
      shared.map(({ field, kind, index }) => [field, kind, number(index)]),
    ),
    withMore(SECTION.element, [filling(common, 1 + rare.length)]),
    /** @type {[number, Pieces]} */ ([SECTION.code, code(rare)]),
  ]);
  const rest = write([
    withMore(SECTION.type, []),
    [SECTION.import, list(shared.map(({ field, kind, type }) => [name("first"), field, kind, type]))],
    withMore(SECTION.function, []),
    [SECTION.element, list([filling(rare, 1)])],
    [SECTION.code, code(common)],
  ]);
  return { first: write(first), rest };
}
