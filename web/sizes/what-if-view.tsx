import { group } from "d3-array";
import { useState } from "preact/compat";
import { CODECS, estimateText, type WhatIfTable } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { setParams, useParams } from "../state/fragment.ts";
import { useQuery } from "../state/queries.ts";
import { Button, Checkbox, Select } from "../ui/controls.tsx";
import { Badge, FaultNotice, ProgressBar } from "../ui/feedback.tsx";
import { escaped, formatBytes, formatCount, formatDuration } from "../ui/format.ts";
import { ReadBars } from "./read-bars.tsx";
import { TradeChart } from "./trade-chart.tsx";
import { type Choice, columnChoices, fileChoice } from "./what-if-choices.ts";
import "./what-if.css";

const GROUP_ROWS = [100, 1000, 10_000, 50_000, 100_000, 250_000, 1_000_000, 5_000_000];

const choose = ({ codec, encoding }: Choice) => setParams({ codec, encoding });

function ChoiceTable({ choices, chosen }: { choices: Choice[]; chosen: Choice }) {
  const least = Math.min(...choices.map(({ bytes }) => bytes));
  return (
    <table className="what-if-table" aria-label="Size by encoding and codec">
      <thead>
        <tr>
          <th>Encodings</th>
          {Object.values(CODECS).map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...group(choices, ({ label }) => label)].map(([label, row]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {row.map((choice) => (
              <td key={choice.codec}>
                <button
                  type="button"
                  className={choice.bytes === least ? "smallest" : undefined}
                  aria-pressed={choice === chosen}
                  title={`${label}, ${CODECS[choice.codec]}: ${formatDuration(choice.us)}`}
                  onClick={() => choose(choice)}
                >
                  {formatBytes(choice.bytes)}
                </button>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Outcomes({ table, column }: { table: WhatIfTable; column: string }) {
  const { codec, encoding, sorted } = useParams("sizes");
  const tried = table.columns.find((each) => each.column === column);
  const isSorted = sorted && table.sort_by !== null;
  const choices = tried
    ? columnChoices(tried)
    : table.choices.filter((each) => each.sorted === isSorted).map(fileChoice);
  const withCodec = choices.filter((choice) => choice.codec === codec);
  const chosen = withCodec.find((choice) => choice.encoding === encoding) ?? withCodec[0] ?? choices[0];
  if (!chosen) return null;
  const before = tried?.bytes ?? table.present.file_bytes;
  const change = estimateText({ measure: "file_bytes", before, after: chosen.bytes });
  return (
    <div className="what-if">
      <div className="what-if-figures">
        <ChoiceTable choices={choices} chosen={chosen} />
        <p className="sizes-estimates" role="status">
          <Badge severity={chosen.bytes < before ? "good" : undefined}>
            {tried ? change.replace("file", "column") : change}
          </Badge>
          {tried && <Badge>decoding {formatDuration(chosen.us)}</Badge>}
        </p>
        {chosen.read && <ReadBars today={table.present} chosen={chosen.read} />}
        <p className="what-if-note muted">
          Sizes are from sampled pages, as pyarrow would write them. Decoding is timed with Underlay's decoders on this
          machine.{chosen.read && ` Requests are simulated: ${table.model}.`}
        </p>
      </div>
      <TradeChart
        choices={choices}
        chosen={chosen}
        today={tried ? undefined : fileChoice(table.present)}
        timeLabel={tried ? "Decoding time" : "Time to read"}
        onChoose={choose}
      />
    </div>
  );
}

/** The file's size and the query's timeline under each codec and encoding, for one size of row groups. */
export default function WhatIfView({ visible }: { visible: boolean }) {
  const { overview } = useDocument();
  const { where, columns } = useParams("query");
  const { engine, group_rows, sorted } = useParams("sizes");
  const [column, setColumn] = useState("");
  const request = { where, columns, preset: engine || undefined, row_group_rows: group_rows };
  const { data, fault, loading, progress, cancel, reload } = useQuery("what_if", visible ? request : null);
  const rows = overview.num_rows;
  const offered = GROUP_ROWS.filter((count) => count < 5 * rows && count * 10_000 >= rows);
  const groupOptions = [...new Set([...offered, group_rows ?? 0])]
    .filter(Boolean)
    .map((count) => ({ value: String(count), label: `${formatCount(count)} rows` }));
  const columnOptions = (data?.columns ?? []).map((each) => ({ value: each.column, label: escaped(each.column) }));
  return (
    <section className="view" aria-label="What if">
      <div className="toolbar">
        <nav className="sizes-trail" aria-label="Sizes">
          <Button variant="link" onClick={() => setParams({ what_if: false }, "push")}>
            Sizes
          </Button>
          <span aria-hidden>›</span>
          <h2>What if</h2>
        </nav>
        <Select
          label="For"
          options={[{ value: "", label: "The whole file" }, ...columnOptions]}
          value={column}
          onChange={setColumn}
        />
        <Select
          label="Row groups"
          options={[{ value: "", label: "As they are" }, ...groupOptions]}
          value={String(group_rows || "")}
          onChange={(count) => setParams({ group_rows: count ? Number(count) : undefined })}
        />
        {data?.sort_by && column === "" && (
          <Checkbox
            label={`Sorted by ${escaped(data.sort_by)}`}
            checked={sorted}
            onChange={(isSorted) => setParams({ sorted: isSorted })}
          />
        )}
        {loading && <ProgressBar label="Trying encodings and codecs" progress={progress} onCancel={cancel} />}
        {visible && !loading && !data && <Button onClick={reload}>Try again</Button>}
      </div>
      {fault && fault.code !== "declined" && <FaultNotice fault={fault} />}
      <div className="scrolls" aria-busy={loading}>
        {data && <Outcomes table={data} column={column} />}
      </div>
    </section>
  );
}
