// The members of an entity's parts, as a tree.
import { useState } from "preact/hooks";

import type { Field } from "../api/types";
import { coordinates, decimal } from "../format";
import { EntityLink } from "./mentions";

/** Fields that are shown in hexadecimal, as their help gives their bits. */
const bitSets = new Set(["contents", "own_contents", "clip_mask", "flags", "server_flags", "water_type"]);

function plainText({ name, value }: Field): string {
  if (value === null || value === undefined) return "none";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "number") return coordinates(value);
  return bitSets.has(name ?? "") && value > 0 ? `0x${value.toString(16)}` : decimal(value);
}

/** What stands between backticks is code. */
export function Help({ text }: { text: string }) {
  return <>{text.split("`").map((piece, position) => (position % 2 ? <code key={position}>{piece}</code> : piece))}</>;
}

function Value({ field }: { field: Field }) {
  if (field.handle) return <EntityLink to={field.handle} />;
  if (!field.fields) return <span class={field.value ? "value" : "value faint"}>{plainText(field)}</span>;
  const isFlat = field.fields.every((member) => !member.fields && !member.handle);
  const preview = isFlat ? field.fields.slice(0, 12).map(plainText).join(", ") : "…";
  return <span class="value faint">{field.size === 0 ? "empty" : preview}</span>;
}

function Member({ field, position, explain }: { field: Field; position: number; explain: boolean }) {
  const [open, setOpen] = useState(false);
  const name = field.name ?? `[${position}]`;
  const left = (field.size ?? 0) - (field.fields?.length ?? 0);
  return (
    <li>
      <div class="field" title={field.help}>
        {field.fields?.length ? (
          <button class="twisty" aria-expanded={open} onClick={() => setOpen(!open)}>
            {name}
          </button>
        ) : (
          <span class={field.key ? "label key" : "label"}>{name}</span>
        )}
        <Value field={field} />
      </div>
      {explain && field.help && (
        <p class="help">
          <Help text={field.help} />
        </p>
      )}
      {open && field.fields && <Fields fields={field.fields} explain={explain} />}
      {open && left > 0 && <p class="help">and {left} more</p>}
    </li>
  );
}

/** With `explain`, the help stands under each member; otherwise it is a tooltip. */
export function Fields({ fields, explain }: { fields: Field[]; explain: boolean }) {
  return (
    <ul class="fields">
      {fields.map((field, position) => (
        <Member key={field.name ?? position} field={field} position={position} explain={explain} />
      ))}
    </ul>
  );
}
