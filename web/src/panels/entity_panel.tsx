// All about the selected entity.
import type { ComponentChildren } from "preact";

import type { Handle, Link, Links, LivingEntity, ScriptProgress } from "../api/types";
import { clock, coordinates, count, decimal, fileName, title } from "../format";
import { useStore } from "../hooks";
import { colours } from "../palette";
import { shortcuts } from "../shortcuts";
import { EntityPokes } from "./entity_pokes";
import { EventList } from "./event_list";
import { Fields, Help } from "./fields";
import { IconButton } from "./icon";
import { Accumulators, EntityLink, FindingRow, LineLink, Swatch } from "./mentions";

const mostFindings = 3;

function Section(props: { name: string; note?: string; closed?: boolean; children: ComponentChildren }) {
  const { openSections } = useStore();
  const open = openSections.value[props.name] ?? !props.closed;
  const toggle = () => (openSections.value = { ...openSections.value, [props.name]: !open });
  return (
    <section aria-label={props.name}>
      <button class="twisty heading" aria-expanded={open} onClick={toggle}>
        {props.name} <small>{props.note}</small>
      </button>
      {open && <div class="body">{props.children}</div>}
    </section>
  );
}

function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <span class="label">{name}</span>
      <span class="value">{children}</span>
    </div>
  );
}

function Facts({ entity }: { entity: LivingEntity }) {
  const { next_think: due, callbacks } = entity;
  return (
    <div class="body">
      <Fact name="position">{coordinates(entity.origin)}</Fact>
      {entity.scriptname && entity.scriptname !== entity.name && <Fact name="scriptname">{entity.scriptname}</Fact>}
      <Fact name="state">{[entity.state, entity.linked ? "linked" : "not linked"].filter(Boolean).join(", ")}</Fact>
      {(entity.damageable || entity.health !== 0) && <Fact name="health">{entity.health}</Fact>}
      <Fact name="next think">
        {due === undefined ? (
          <span class="faint">none</span>
        ) : (
          <span title={`At ${clock(due)}`}>
            in {decimal((due - entity.t) / 1000)} s: {callbacks.think ?? "nothing"}
          </span>
        )}
      </Fact>
      <Fact name="callbacks">
        {Object.entries(callbacks).map(([which, name]) => (
          <span key={which} title={name}>
            {which}{" "}
          </span>
        ))}
      </Fact>
    </div>
  );
}

function deedOf({ kind, label, arguments: text }: Link): string {
  if (kind === "trigger") return `trigger ${label}`;
  return [label, text].filter(Boolean).join(" ");
}

function LinkRows({ links, outward }: { links: Links; outward: boolean }) {
  return (
    <>
      {links.links.map((link, position) => (
        <div class="wire" key={position}>
          <b
            style={{ color: outward ? colours.targets : colours.targetedBy }}
            title={outward ? "It acts on" : "Acts on it"}
          >
            {outward ? "→" : "←"}
          </b>
          <span class="words">
            {link.absent ? (
              <span
                class={link.absent}
                title={link.absent === "gone" ? `This ${link.classname ?? ""} of the map is no entity now` : undefined}
              >
                {title(link)} {link.absent === "missing" && "(nothing has this name)"}
              </span>
            ) : (
              <EntityLink to={link} />
            )}{" "}
            <span class="faint">{deedOf(link)}</span>
          </span>
          {link.line !== undefined && <LineLink line={link.line} />}
        </div>
      ))}
      {links.total > links.links.length && <p class="help">and {count(links.total - links.links.length)} more</p>}
    </>
  );
}

function Wiring({ entity }: { entity: LivingEntity }) {
  const { targets, targeted_by: sources } = entity;
  return (
    <Section name="Wiring" note={`${sources.total} in, ${targets.total} out`}>
      <div class="scroll">
        <LinkRows links={sources} outward={false} />
        <LinkRows links={targets} outward />
      </div>
      {sources.total === 0 && entity.targetname && <p class="help">Nothing targets “{entity.targetname}”.</p>}
    </Section>
  );
}

function Script({ script }: { script: ScriptProgress }) {
  return (
    <Section name="Script" note={script.block}>
      <div class="wire">
        <span class="words">
          {script.handler === undefined ? (
            <span class="faint">No handler is running.</span>
          ) : (
            <>
              in <code>{script.handler}</code>
            </>
          )}
        </span>
        <LineLink line={script.line ?? script.block_line} />
      </div>
      {script.action !== undefined && <code class="waiting">{script.action}</code>}
      <Accumulators values={script.accumulators} />
    </Section>
  );
}

function History({ entity, generation }: Handle) {
  return (
    <Section name="History" note="newest first">
      <div class="flush">
        <EventList
          key={`${entity} ${generation}`}
          label="Its history"
          query={() => ({ entity, generation })}
          none="Nothing has happened to it yet."
          brief
        />
      </div>
    </Section>
  );
}

function Parts({ entity }: { entity: LivingEntity }) {
  const explain = useStore().showsHelp;
  const { source } = entity;
  return (
    <>
      <label class="explain">
        <input type="checkbox" checked={explain.value} onChange={() => (explain.value = !explain.value)} /> Show each
        field's help
      </label>
      <Section name="Private" note={entity.private.map((part) => part.name).join(", ") || "none"}>
        {entity.private.map((part) => (
          <div key={part.name}>
            <h3>{part.name}</h3>
            <Fields fields={part.fields} explain={explain.value} />
          </div>
        ))}
      </Section>
      <Section name="Shared" note="with the server">
        <Fields fields={entity.shared} explain={explain.value} />
      </Section>
      <Section name="Networked" note={entity.networked ? "sent to clients" : "none"}>
        <Fields fields={entity.networked ?? []} explain={explain.value} />
      </Section>
      {entity.spawnflags.length > 0 && (
        <Section
          name="Spawnflags"
          note={entity.spawnflags
            .filter((flag) => flag.set)
            .map((flag) => flag.name)
            .join(", ")}
          closed
        >
          <Fields
            fields={entity.spawnflags.map((flag) => ({ ...flag, value: flag.set ? flag.bit : 0 }))}
            explain={explain.value}
          />
        </Section>
      )}
      {source && (
        <Section
          name="Map keys"
          note={`${fileName(source.file)}, ${source.line ? `line ${source.line}` : `position ${source.map_entity}`}`}
          closed
        >
          <Fields fields={source.keys.map(([name, value]) => ({ name, value }))} explain={false} />
        </Section>
      )}
    </>
  );
}

function Living({ entity }: { entity: LivingEntity }) {
  const report = useStore().findings.value;
  const own =
    report?.findings.filter((finding) => entity.source && finding.map_entity === entity.source.map_entity) ?? [];
  return (
    <>
      <p class="about">
        <Help text={entity.help} />
      </p>
      <EntityPokes entity={entity} />
      {own.slice(0, mostFindings).map((finding, position) => (
        <FindingRow key={position} finding={finding} />
      ))}
      {own.length > mostFindings && <p class="about">and {count(own.length - mostFindings)} more in Findings</p>}
      <Facts entity={entity} />
      {entity.script && <Script script={entity.script} />}
      <Wiring entity={entity} />
      <History entity={entity.entity} generation={entity.generation} />
      <Parts entity={entity} />
    </>
  );
}

function Welcome() {
  const canSeek = useStore().canSeek.value;
  return (
    <div class="welcome">
      <h2>Nothing is selected</h2>
      <p>Click an entity in the view or in the list, to see its state, its wiring and what has happened to it.</p>
      <p>Drag to turn the view, right-drag to move it, and scroll to zoom. A double click goes to a place.</p>
      <dl>
        {shortcuts
          .filter((each) => canSeek || !each.movesTime)
          .map(({ keys, deed }) => (
            <div key={keys}>
              <dt>
                {keys.split(" ").map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{deed}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}

export function EntityPanel() {
  const store = useStore();
  const selected = store.selected.value;
  const fetched = store.entity.value;
  if (!selected)
    return (
      <aside aria-label="Selected entity">
        <Welcome />
      </aside>
    );
  const entity =
    fetched?.entity === selected.entity && fetched.generation === selected.generation ? fetched : undefined;
  const known = entity?.alive ? entity : selected;
  return (
    <aside aria-label="Selected entity">
      <div class="bar">
        <Swatch look={known.look} />
        <div class="heading-names">
          <h2>{known.name || known.classname}</h2>
          <span class="faint">{known.entity}</span>
          {known.name && <span class="faint">{known.classname}</span>}
        </div>
        <IconButton icon="frame" label="Bring it into view" onClick={() => store.select(known, true)} />
        <IconButton icon="close" label="Select nothing" onClick={() => store.select(undefined)} />
      </div>
      <div class="scroll">
        {entity?.alive && <Living entity={entity} />}
        {entity?.alive === false && (
          <>
            <p class="about">It is gone, or not there yet, at {clock(entity.t)}.</p>
            <History entity={entity.entity} generation={entity.generation} />
          </>
        )}
      </div>
    </aside>
  );
}
