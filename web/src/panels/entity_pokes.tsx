import type { LivingEntity } from "../api/types";
import { useStore } from "../hooks";

/** The weapon can be chosen, because only some weapons damage W:ET's objectives. */
const means = {
  et: ["dynamite", "satchel", "hand_grenade", "air_strike", "submachine_gun", "knife"],
  arena: ["rocket", "grenade", "railgun", "machinegun", "gauntlet"],
};

export function EntityPokes({ entity }: { entity: LivingEntity }) {
  const store = useStore();
  const { damageAmount: amount, damageMeans: chosen } = store;
  const status = store.status.peek();
  if (!store.canPoke.value || !status) return null;
  const poke = (kind: string, more = {}) =>
    void store.poke({ kind, entity: entity.entity, generation: entity.generation, ...more });
  const weapon = means[status.game].find((each) => each === chosen.value) ?? means[status.game][0];
  return (
    <div class="pokes">
      <button title="Fire it as a target" onClick={() => poke("use")}>
        Use
      </button>
      <button disabled={entity.look === "player" || entity.classname === "worldspawn"} onClick={() => poke("remove")}>
        Remove
      </button>
      <span class="joined">
        <button onClick={() => poke("damage", { amount: amount.value, means: weapon })}>Damage</button>
        <input
          aria-label="Amount of damage"
          inputMode="numeric"
          value={amount.value}
          onInput={(event) => (amount.value = event.currentTarget.value)}
        />
        <select
          aria-label="Means of damage"
          value={weapon}
          onChange={(event) => (chosen.value = event.currentTarget.value)}
        >
          {means[status.game].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </span>
    </div>
  );
}
