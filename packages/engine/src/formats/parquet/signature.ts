const MAGIC = "PAR1";
/** What Thrift's encoding of a page header or of the footer starts with. No text has it, such as a column "PAR1". */
const FIRST_FIELD = 0x15;

export function startsAsParquet(bytes: Buffer): boolean {
  return bytes[MAGIC.length] === FIRST_FIELD && bytes.toString("latin1", 0, MAGIC.length) === MAGIC;
}
