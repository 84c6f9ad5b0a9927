const UNDONE = "'underlay recover' undoes it exactly";
const COPY_AGAIN = "The bytes that were there are lost, so copy the file again from its origin";
const AS_BINARY = `${COPY_AGAIN}, as binary`;

/** For each accident that the core finds: what it is, how it comes about, and what to do. */
export const ACCIDENTS: Record<string, [what: string, how: string, remedy: string]> = {
  "upload-framing": [
    "the file was stored with the framing of its upload (aws-chunked, or HTTP's chunked encoding) still in it",
    "That happens when a client streams an upload in chunks to a store or proxy that does not unwrap them",
    UNDONE,
  ],
  "form-framing": [
    "the file was stored inside the multipart/form-data framing of its upload",
    "That happens when a form is posted to an address that expects the bare file",
    UNDONE,
  ],
  "utf8-copy": [
    "the file was copied as text: it was decoded as UTF-8 and encoded again, so every byte that was not UTF-8 is now EF BF BD, the replacement character",
    "That happens when a program reads a response or a file into a string",
    AS_BINARY,
  ],
  "latin1-copy": [
    "the file was copied as text: it was read as Latin-1 and written as UTF-8, so every byte above 127 is now two",
    "That happens when a program writes a binary string to a text file",
    UNDONE,
  ],
  "recoded-copy": [
    "the file was copied as text: all of it is now valid UTF-8, as no Parquet file is",
    "That happens when a program reads it into a string, in one character set, and writes it in another",
    AS_BINARY,
  ],
  "utf16-copy": [
    "the file was copied as text, and written as UTF-16",
    "Windows PowerShell's > does that to a program's output",
    AS_BINARY,
  ],
  "base64-copy": [
    "the file is a Parquet file in base64",
    "That happens when a JSON or gateway response is saved without being decoded",
    "'base64 --decode' gives the original",
  ],
  "line-ends-added": [
    "the file was copied as text: its line ends were changed, so every LF byte now follows a CR",
    "FTP's ASCII mode, Git's autocrlf and a file opened in text mode on Windows do that",
    "'underlay recover' takes them out again; copying the file as binary is surer",
  ],
  "line-ends-changed": [
    "the file was copied as text: its line ends were changed, so CR or LF bytes are missing",
    "FTP's ASCII mode, Git's autocrlf and dos2unix do that",
    AS_BINARY,
  ],
  "bytes-before-magic": [
    "other bytes come before the file's opening magic, so all of its offsets are wrong by their length",
    "That happens when a log line, HTTP headers or a byte order mark is written to the same stream",
    "'underlay recover' writes the file without them",
  ],
  "bytes-after-magic": [
    "a line end follows the file's closing magic, so readers do not find its footer",
    "That happens when a program prints the file, or an editor saves it",
    UNDONE,
  ],
  "second-footer": [
    "the footer was written twice, and readers use only the last",
    "That happens when a writer is closed twice, or its last write is repeated",
    "'underlay recover' writes the file with one",
  ],
  "inserted-block": [
    "a block of the file was written twice, so everything after it lies later than the footer says",
    "That happens when an upload or a download is resumed from too early an offset",
    UNDONE,
  ],
  "repeated-block": [
    "a block of the file was overwritten by a repeated copy of the block before it",
    "That happens when a transfer reuses a buffer too early",
    `${COPY_AGAIN}. 'underlay recover' saves the other row groups`,
  ],
  "zeroed-block": [
    "a block of the file is filled with zeros",
    "That happens when space is allocated and the write never arrives: after a crash, or a parallel download that lost a part",
    `${COPY_AGAIN}. 'underlay recover' saves the other row groups`,
  ],
};
