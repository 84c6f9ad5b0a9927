// As read.py, for hyparquet: read-hyparquet.mjs URL QUERIES.
import { asyncBufferFromUrl, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";

const OPERATORS = { "=": "$eq", "!=": "$ne", ">": "$gt", ">=": "$gte", "<": "$lt", "<=": "$lte", in: "$in" };
const [url, queries] = process.argv.slice(2);
const literal = (value) => (value.timestamp ? new Date(`${value.timestamp.replace("+00:00", "")}Z`) : value);

function predicate([name, sign, value]) {
  if (sign === "like") return { [name]: { $gte: value.slice(0, -1), $lt: `${value.slice(0, -1)}\u007f` } };
  if (sign.startsWith("is")) return { [name]: { [sign === "is" ? "$eq" : "$ne"]: null } };
  return { [name]: { [OPERATORS[sign]]: literal(value) } };
}

const counts = [];
for (const { columns, any, setting } of JSON.parse(queries)) {
  const rows = await parquetReadObjects({
    file: await asyncBufferFromUrl({ url }),
    columns: columns.length > 0 ? columns : undefined,
    filter: any.length > 0 ? { $or: any.map((group) => ({ $and: group.map(predicate) })) } : undefined,
    filterStrict: false,
    compressors,
    ...(setting && JSON.parse(`{${setting.replace(/\w+/, '"$&"')}}`)),
  });
  counts.push(rows.length);
  await fetch(new URL("end-of-query", url), { method: "HEAD" });
}
console.log(JSON.stringify(counts));
