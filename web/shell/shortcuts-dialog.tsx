import { Dialog } from "../ui/dialog.tsx";
import { shortcuts } from "./shortcuts.ts";

export default function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {shortcuts.map(({ where, keys }) => (
        <section key={where} className="shortcuts">
          <h3 className="caption">{where}</h3>
          <dl>
            {keys.map(([names, action]) => (
              <div key={names}>
                <dt>{action}</dt>
                <dd>
                  {names.split(" ").map((name) => (
                    <kbd key={name}>{name}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
