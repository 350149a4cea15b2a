// Turns the pointer and the keys into moves of the camera, and into clicks.
import { Vector2 } from "three";

import { isTaken } from "../shortcuts";
import type { CameraRig } from "./camera_rig";

export interface Gestures {
  moved(): void;
  clicked(at: Vector2): void;
  doubleClicked(at: Vector2): void;
}

/** Forward, right and up, by the key's place. */
const directions: Record<string, [number, number, number]> = {
  KeyW: [1, 0, 0],
  KeyS: [-1, 0, 0],
  KeyD: [0, 1, 0],
  KeyA: [0, -1, 0],
  KeyE: [0, 0, 1],
  KeyQ: [0, 0, -1],
};
/** A press that has moved by more pixels is a drag. */
const clickSlack = 4;

const pointOf = (event: MouseEvent) => new Vector2(event.offsetX, event.offsetY);

function watchPointer(surface: HTMLElement, rig: CameraRig, gestures: Gestures): void {
  let last = new Vector2();
  let travelled = 0;
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    [last, travelled] = [pointOf(event), 0];
  });
  surface.addEventListener("pointermove", (event) => {
    if (!surface.hasPointerCapture(event.pointerId)) return;
    const step = pointOf(event).sub(last);
    last = pointOf(event);
    travelled += step.length();
    if (travelled <= clickSlack) return;
    if (event.buttons === 1 && !event.shiftKey && rig.mode !== "top") rig.turn(step.x, step.y);
    else rig.pan(step.x, step.y);
    gestures.moved();
  });
  surface.addEventListener("click", (event) => {
    if (travelled <= clickSlack && event.detail < 2) gestures.clicked(pointOf(event));
  });
  surface.addEventListener("dblclick", (event) => gestures.doubleClicked(pointOf(event)));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 33;
    rig.zoom(Math.exp(pixels * 0.0015), pointOf(event));
    gestures.moved();
  };
  surface.addEventListener("wheel", zoom, { passive: false });
}

function watchKeys(rig: CameraRig, gestures: Gestures): void {
  const held = new Set<string>();
  let hurried = false;
  let movedAt: number | undefined;
  const glide = () => {
    const now = performance.now();
    const unitsPerSecond = (rig.mode === "fly" ? 700 : rig.distance * 0.6) * (hurried ? 3 : 1);
    const reach = (unitsPerSecond * Math.min(now - (movedAt ?? now), 200)) / 1000;
    for (const code of held) {
      const [forward, right, up] = directions[code] ?? [0, 0, 0];
      rig.move(forward * reach, right * reach, up * reach);
    }
    movedAt = held.size > 0 ? now : undefined;
    if (held.size === 0) return;
    gestures.moved();
    requestAnimationFrame(glide);
  };
  addEventListener("keydown", (event) => {
    hurried = event.shiftKey;
    if (!(event.code in directions) || isTaken(event)) return;
    // A drop-down list that has been clicked would take the letter as a choice.
    event.preventDefault();
    held.add(event.code);
    if (movedAt === undefined) glide();
  });
  addEventListener("keyup", (event) => {
    hurried = event.shiftKey;
    held.delete(event.code);
  });
  addEventListener("blur", () => held.clear());
}

export function watchControls(surface: HTMLElement, rig: CameraRig, gestures: Gestures): void {
  watchPointer(surface, rig, gestures);
  watchKeys(rig, gestures);
}
