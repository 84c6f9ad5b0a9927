import { expect, test } from "vitest";
import { redact, resolveAddress } from "../../lib/http/address.ts";

const plain = "https://example.com/a.parquet?x=1&y=2";

test.each([
  [`  ${plain}\n`, plain],
  [`"${plain}",`, plain],
  [`<${plain}>`, plain],
  [`“${plain}”`, plain],
  [`\u200b${plain}#section`, plain],
  ["HTTPS://Example.COM/a.parquet?x=1&amp;y=2", plain],
  ["https://example.com/a.parquet\\?x\\=1\\&y\\=2", plain],
  ["https://example.com/a.par\r\n  quet?x=1\\u0026y=2", plain],
  ["example.com/a.parquet?x=1&y=2", plain],
  ["https://example.com/my file.parquet", "https://example.com/my%20file.parquet"],
  ["localhost:8000/a.parquet", "http://localhost:8000/a.parquet"],
  ["./source", "http://127.0.0.1:1/token/source"],
  ["hf://datasets/o/n/data/a b.parquet", "https://huggingface.co/datasets/o/n/resolve/main/data/a%20b.parquet"],
  ["hf://o/n@v1.0/a.parquet", "https://huggingface.co/o/n/resolve/v1.0/a.parquet"],
  [
    "hf://datasets/o/n@~parquet/d/0.parquet",
    "https://huggingface.co/datasets/o/n/resolve/refs%2Fconvert%2Fparquet/d/0.parquet",
  ],
  ["hf://datasets/o/n@refs/pr/3/0.parquet", "https://huggingface.co/datasets/o/n/resolve/refs%2Fpr%2F3/0.parquet"],
  [
    "https://hf.co/datasets/o/n/blob/main/blob/a.parquet",
    "https://huggingface.co/datasets/o/n/resolve/main/blob/a.parquet",
  ],
  [
    "https://huggingface.co/datasets/o/n/resolve/main/raw/a.parquet",
    "https://huggingface.co/datasets/o/n/resolve/main/raw/a.parquet",
  ],
  [
    "https://huggingface.co/datasets/o/raw/resolve/main/a.parquet",
    "https://huggingface.co/datasets/o/raw/resolve/main/a.parquet",
  ],
  ["https://github.com/o/r/blob/main/d/a.parquet?raw=true", "https://raw.githubusercontent.com/o/r/main/d/a.parquet"],
  ["S3://b/day=1/a#1.parquet", "https://b.s3.amazonaws.com/day%3D1/a%231.parquet"],
  ["gs://b/a.parquet", "https://storage.googleapis.com/b/a.parquet"],
])("%j is fetched from %s", (typed, url) => {
  expect(resolveAddress(typed, "http://127.0.0.1:1/token/#src=x").href).toBe(url);
});

test.each([
  ["", /empty/],
  ["hf://datasets/o/n", /names no file/],
  ["s3://bucket/folder/", /no single object/],
  ["s3://bucket/a/../b", /"\.\."/],
  ["https://", /not a valid URL/],
  ["javascript:alert(1)", /cannot be fetched/],
  ["az://container/a.parquet", /only the command/],
])("%j is refused", (typed, message) => {
  expect(() => resolveAddress(typed)).toThrow(message);
});

test.each([
  ["https://me:secret@h/a?X-Amz-Signature=secret&versionId=7#secret", "https://h/a?versionId=7"],
  ["https://h/a?anything=secret&secret", "https://h/a"],
  ["https://h/a@b?download=true", "https://h/a@b?download=true"],
  ["hf://datasets/o/n@v1/a", "hf://datasets/o/n@v1/a"],
])("%s is shown as %s", (address, shown) => {
  expect(redact(address)).toBe(shown);
});
