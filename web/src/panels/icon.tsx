const paths = {
  play: "M5 3v10l8-5z",
  pause: "M5 3v10M11 3v10",
  back: "M11 4 7 8l4 4M4.5 4v8",
  forward: "m5 4 4 4-4 4M11.5 4v8",
  start: "M8 4 4 8l4 4M13 4 9 8l4 4",
  end: "m8 4 4 4-4 4M3 4l4 4-4 4",
  select: "m4 2 9 6-4 1-2 4z",
  place: "M8 2.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3M5 9V7.5h6V9M7 7.5V14M9 7.5V14",
  grenade: "M8 5.5a4 4 0 1 0 0 8 4 4 0 0 0 0-8M7 5.5V3h2v2.5M9 3l3.5 2",
  airstrike: "M8 1.5v12M8 5.5 2 10l6-1.5L14 10zM5.5 14.5 8 13l2.5 1.5",
  route: "M3.5 11.5a1.5 1.5 0 1 0 .01 0M12.5 1.5a1.5 1.5 0 1 0 .01 0M5 13h5a2.5 2.5 0 0 0 0-5H6a2.5 2.5 0 0 1 0-5h5",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  up: "m4 10 4-4 4 4",
  down: "m4 6 4 4 4-4",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  close: "m4 4 8 8M12 4l-8 8",
  frame: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  cut: "M2 8h12M4 11v3h8v-3M4 5l4-3 4 3",
} as const;

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void; class?: string }) {
  return (
    <button class={`square ${props.class ?? ""}`} title={props.label} aria-label={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
