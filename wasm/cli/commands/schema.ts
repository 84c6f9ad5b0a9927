import { formatBytes, plural } from "../../host/units.ts";
import { defineCommand, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { withSession } from "../session.ts";
import { print, printJson } from "../terminal/output.ts";
import { note } from "../terminal/report.ts";
import { paint, safe } from "../terminal/text.ts";

export default defineCommand("schema", {
  summary: "list the columns and their types",
  details: "Only the footer is read.",
  examples: ["schema orders.parquet", "schema s3://bucket/orders.parquet --json"],
})
  .argument("<source>", SOURCE_HELP)
  .action((source: string, options: SharedOptions) =>
    withSession(source, options, async ({ call, overview, session }) => {
      const schema = await call("schema", {});
      if (options.json) return printJson(schema);

      const { printTable } = await import("../terminal/table.ts");
      const facts = [
        formatBytes(overview.size),
        plural(schema.num_rows, "row"),
        plural(schema.columns.length, "column"),
        plural(overview.row_groups, "row group"),
      ];
      await print(`${paint("bold", safe(session.source.name))}  ${facts.join(" · ")}`);
      if (overview.created_by) await print(paint("dim", `written by ${safe(overview.created_by)}`));
      await print("");
      await printTable(
        [
          { title: "#", align: "right", style: "dim" },
          { title: "column", style: "cyan" },
          { title: "physical type" },
          { title: "logical type" },
          { title: "repetition" },
        ],
        schema.columns.map((column) => [
          String(column.index),
          column.name,
          column.physical_type,
          column.logical_type ?? "",
          column.repetition.toLowerCase(),
        ]),
      );
      overview.notes.forEach(note);
    }),
  );
