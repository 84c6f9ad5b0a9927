import { describeRows, type RecoveryChoice, type RecoveryReport, readCount } from "../../lib/index.ts";
import { CommitField } from "../ui/controls.tsx";
import { Badge, Facts } from "../ui/feedback.tsx";
import { asSentence, formatBytes, formatCount, formatOffset, plural } from "../ui/format.ts";

const maxListed = 200;

function parseRows(text: string): number {
  const rows = readCount(text);
  if (!rows) throw new Error("Expected a whole number of rows, such as 20000.");
  return rows;
}

export function Choices(props: { among: RecoveryChoice; rows?: number; onChoose: (rows: number) => void }) {
  return (
    <fieldset className="recover-choices">
      <legend>
        The pages divide into columns in more than one way, and each way gives other rows. How many rows did the writer
        put in a row group?
      </legend>
      {props.among.candidates.map(({ row_group_rows, row_groups, rows, as_in_sibling }) => (
        <label key={row_group_rows} className="checkbox">
          <input
            type="radio"
            name="row-group-rows"
            checked={props.rows === row_group_rows}
            onChange={() => props.onChoose(row_group_rows)}
          />
          <strong>{formatCount(row_group_rows)}</strong>
          <span className="muted">
            gives {plural(rows, "row")} in {plural(row_groups, "row group")}
          </span>
          {as_in_sibling && <Badge>as in the sibling</Badge>}
        </label>
      ))}
      <CommitField label="Another size" inputMode="numeric" onCommit={(text) => props.onChoose(parseRows(text))} />
    </fieldset>
  );
}

function Sentences({ title, sentences }: { title: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <section className="recover-sentences" aria-label={title}>
      <strong>{title}</strong>
      <ul>
        {sentences.map((sentence) => (
          <li key={sentence}>{asSentence(sentence)}</li>
        ))}
      </ul>
    </section>
  );
}

export function Report({ report }: { report: RecoveryReport }) {
  const { rows_recovered, row_groups_recovered, bytes_dropped, dropped, size, verified, unverified, notes } = report;
  return (
    <>
      <div role="status">
        <Facts
          facts={[
            [
              "Kept",
              <strong key="kept">{`${plural(rows_recovered, "row")} in ${plural(row_groups_recovered, "row group")}`}</strong>,
            ],
            ["Dropped", dropped.length > 0 ? formatBytes(bytes_dropped) : "No data"],
            ["New file", formatBytes(size)],
          ]}
        />
      </div>
      {dropped.length > 0 && <strong>Dropped</strong>}
      {dropped.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <ul className="recover-dropped" aria-label="Dropped" tabIndex={0}>
          {dropped.slice(0, maxListed).map(({ start, end, row_group, rows, reason }) => (
            <li key={`${row_group} ${start}`}>
              {rows
                ? `Row group ${row_group}, ${describeRows(rows)}`
                : `${formatBytes(end - start)} from ${formatOffset(start)}`}
              <div className="muted">{asSentence(reason)}</div>
            </li>
          ))}
          {dropped.length > maxListed && <li>and {plural(dropped.length - maxListed, "more range")}</li>}
        </ul>
      )}
      <Sentences title="Verified" sentences={verified} />
      <Sentences title="Not verified" sentences={unverified} />
      {notes.length > 0 && <p className="muted">{notes.join(" ")}</p>}
    </>
  );
}
