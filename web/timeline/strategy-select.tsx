import { Button, Select } from "../ui/controls.tsx";
import { choosePreset, type Settings } from "./settings.ts";

export function StrategySelect({ settings: { presets, preset, adjusted } }: { settings: Settings }) {
  const options = presets.map(({ name, title }) => ({ value: name, label: title }));
  return (
    <>
      <Select label="Strategy" hideLabel value={preset?.name ?? ""} options={options} onChange={choosePreset} />
      {adjusted && preset && (
        <Button
          variant="link"
          title="Undo your changes to this strategy's options"
          onClick={() => choosePreset(preset.name)}
        >
          adjusted: reset
        </Button>
      )}
    </>
  );
}
