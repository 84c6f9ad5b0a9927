import { useState } from "preact/compat";
import type { ColourCategory } from "../../lib/index.ts";
import { closeFile, openFolder, openOrigin, urlOrigin } from "../state/files.ts";
import { useParams } from "../state/fragment.ts";
import { chooseFolder } from "../state/local-folder.ts";
import { sampleOrigin, samples } from "../state/samples.ts";
import { useApp } from "../state/store.ts";
import type { ParamChanges } from "../state/url-schema.ts";
import logo from "../theme/logo.svg";
import { TOURS } from "../tours/list.ts";
import { Button, FileButton, TextField } from "../ui/controls.tsx";
import { CostBanner } from "../ui/cost-banner.tsx";
import { Notice, ProgressBar } from "../ui/feedback.tsx";
import { formatBytes } from "../ui/format.ts";
import { Refusal } from "./refusal.tsx";
import "./start.css";

function openSample(name: string, params?: ParamChanges) {
  const origin = sampleOrigin(name);
  if (origin) openOrigin(origin, params);
}

const chunk = (values: number): [ColourCategory, number][] => [
  ["dictionary", 2],
  ["header", 0.5],
  ["levels", 1],
  ["data", values],
];
const sketch: [ColourCategory, number][] = [
  ["frame", 0.5],
  ...[9, 5, 12, 7].flatMap(chunk),
  ["bloom", 3],
  ["index", 4],
  ["footer", 7],
  ["frame", 0.5],
];

function Status() {
  const opening = useApp((app) => app.opening);
  const refusal = useApp((app) => app.refusal);
  const { file, folder, table } = useParams("file");
  if (refusal) return <Refusal {...refusal} />;
  if (opening) {
    const { name, progress } = opening;
    // A table counts its files in `what`, and a download its bytes in `done`.
    const isTable = Boolean(table ?? folder);
    const sizeless = progress?.total === 0 &&
      progress.done > 0 &&
      !isTable && { ...progress, what: `${progress.what}: ${formatBytes(progress.done)}` };
    return <ProgressBar label={`Opening ${name}`} progress={sizeless || progress} onCancel={closeFile} />;
  }
  if (!file && !folder) return null;
  return (
    <Notice severity="note">
      This link points into a local {folder ? "folder" : "file"}, <strong>{folder ?? file}</strong>. Open it to go to
      the same place.
    </Notice>
  );
}

function Choice({ title, about, onClick }: { title: string; about: string; onClick: () => void }) {
  return (
    <li>
      <button type="button" onClick={onClick}>
        <strong>{title}</strong> <span className="muted">{about}</span>
      </button>
    </li>
  );
}

export function StartScreen() {
  const [address, setAddress] = useState("");
  const openAddress = () => address.trim() && openOrigin(urlOrigin(address));
  // Whoever follows a link, or leaves one file for another, has chosen already. The choices would only flash past.
  const opening = useApp((app) => app.opening !== null);
  const [cameOpening] = useState(opening);
  const hasChosen = opening && cameOpening;
  return (
    <main className="start">
      <div className="start-title">
        <h1>
          <img src={logo} alt="" width={30} height={30} /> Underlay
        </h1>
        <p className="muted">See what every byte of a Parquet file means, and why reading it costs what it does.</p>
      </div>

      <section className="start-drop" aria-label="Open a file" hidden={hasChosen}>
        <div className="start-sketch" aria-hidden>
          {sketch.map(([category, flex], index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the sketch never changes
            <span key={index} data-category={category} style={{ flex }} />
          ))}
        </div>
        <h2>Drop a Parquet file or a folder here</h2>
        <p className="muted">
          Any size. Only the footer and what you look at are read, and a local file never leaves your machine.
        </p>
        <div className="start-ways">
          <FileButton
            data-shortcut="o"
            variant="primary"
            icon="open"
            onFile={(file) => openOrigin({ kind: "file", file })}
          >
            Choose a file
          </FileButton>
          <Button onClick={() => chooseFolder(openFolder)}>Choose a folder</Button>
          <span className="muted">or</span>
          <span className="start-address">
            <TextField
              label="URL of a Parquet file"
              hideLabel
              inputMode="url"
              placeholder="https://… or hf://datasets/…"
              value={address}
              onChange={setAddress}
              onEnter={openAddress}
            />
            <Button onClick={openAddress}>Open URL</Button>
          </span>
        </div>
      </section>

      <div className="start-status">
        <Status />
        <CostBanner />
      </div>

      <div className="start-lists" hidden={hasChosen}>
        <section aria-labelledby="start-tours">
          <h2 id="start-tours" className="caption">
            Take a tour
          </h2>
          <ul className="start-tours">
            {TOURS.map(({ id, title, about, sample }) => (
              <Choice key={title} title={title} about={about} onClick={() => openSample(sample, { tour: id })} />
            ))}
          </ul>
        </section>
        <section aria-labelledby="start-samples">
          <h2 id="start-samples" className="caption">
            Open a sample
          </h2>
          <ul className="start-samples">
            {samples.map(({ name, about }) => (
              <Choice key={name} title={name} about={about} onClick={() => openSample(name)} />
            ))}
          </ul>
        </section>
      </div>
    </main>
  );
}
