// As read.py, for hyparquet: read-hyparquet.mjs URL QUERIES.
import { asyncBufferFromUrl, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";

const OPERATORS = { "=": "$eq", "!=": "$ne", ">": "$gt", ">=": "$gte", "<": "$lt", "<=": "$lte", in: "$in" };
const [url, queries] = process.argv.slice(2);
const literal = (value) => (value.timestamp ? new Date(`${value.timestamp.replace("+00:00", "")}Z`) : value);
const predicate = ([name, sign, value]) => ({ [name]: { [OPERATORS[sign]]: literal(value) } });

const counts = [];
for (const { columns, any } of JSON.parse(queries)) {
  const rows = await parquetReadObjects({
    file: await asyncBufferFromUrl({ url }),
    columns: columns.length > 0 ? columns : undefined,
    filter: any.length > 0 ? { $or: any.map((group) => ({ $and: group.map(predicate) })) } : undefined,
    filterStrict: false,
    compressors,
  });
  counts.push(rows.length);
  await fetch(new URL("end-of-query", url), { method: "HEAD" });
}
console.log(JSON.stringify(counts));
