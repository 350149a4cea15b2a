// Keeps the 3D view in step with the server and the store. It draws only when something has changed.
import { signal } from "@preact/signals";
import * as three from "three";

import { getGeometry, getScene, type MapGeometry, type Scene } from "../api/client";
import { Feed } from "../api/feed";
import type { Point } from "../api/types";
import { prepare } from "../canvas";
import type { Store } from "../store";
import { MapMesh } from "./map_mesh";
import { Backdrop } from "./backdrop";
import { Bodies } from "./bodies";
import { watchControls } from "./controls";
import { Dots } from "./dots";
import { frame } from "./framing";
import { GroundTiles } from "./ground_tiles";
import { Overlay } from "./overlay";
import { Picker } from "./picker";
import { CameraRig } from "./camera_rig";

/** How much has to be drawn anew. Each includes those before it. */
const enum Stale {
  nothing,
  overlay,
  entities,
  backdrop,
}

/** How near the camera comes to what it is asked to show, in map units. */
const closeUp = 2200;

function looksAlike(a: Scene, b: Scene): boolean {
  const shapes = ({ bodies, blasts }: Scene) => JSON.stringify([bodies, blasts]);
  return a.dots === b.dots && shapes(a) === shapes(b) && a.words.every((word, position) => word === b.words[position]);
}

/** Null without WebGL 2. Edges are not smoothed where the processor has to draw them, which would halve its speed. */
export function contextOf(canvas: HTMLCanvasElement): WebGL2RenderingContext | null {
  const probe = document.createElement("canvas").getContext("webgl2", { antialias: false });
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const isSoftware = names && /SwiftShader|llvmpipe/.test(String(probe?.getParameter(names.UNMASKED_RENDERER_WEBGL)));
  return canvas.getContext("webgl2", { antialias: !isSoftware, alpha: false });
}

export class Viewport {
  /** The height above which nothing is drawn, and the range that it can have. */
  readonly cut = signal(0);
  readonly heights = signal<[number, number]>([0, 1]);

  private readonly renderer: three.WebGLRenderer;
  private readonly rig = new CameraRig();
  private readonly stage = new three.Scene();
  private readonly cutPlane = new three.Plane(new three.Vector3(0, 0, -1));
  private readonly backdrop: Backdrop;
  private readonly bodies = new Bodies([this.cutPlane]);
  private readonly dots = new Dots();
  private readonly groundTiles = new GroundTiles([this.cutPlane]);
  private mapMesh: MapMesh | undefined;
  private scene: Scene | undefined;
  /** The map that the camera has been set for. A reload of the same one keeps the camera. */
  private framedMap: string | undefined;
  private isNewGeometry = false;
  private stale = Stale.nothing;

  constructor(
    private readonly store: Store,
    context: WebGL2RenderingContext,
    private readonly overlay: HTMLCanvasElement,
  ) {
    // Colours are given and shown as they are, in the shaders too.
    three.ColorManagement.enabled = false;
    this.renderer = new three.WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.outputColorSpace = three.LinearSRGBColorSpace;
    this.renderer.localClippingEnabled = true;
    this.backdrop = new Backdrop(this.renderer, context.getContextAttributes()?.antialias ? 4 : 0);
    const sun = new three.DirectionalLight("#ffffff", 1.3);
    sun.position.set(-0.6, -0.3, 0.7);
    this.stage.add(
      this.backdrop.picture,
      this.groundTiles.mesh,
      this.bodies.group,
      this.dots.points,
      sun,
      new three.AmbientLight("#ffffff", 1.9),
    );

    new ResizeObserver(() => this.redraw(Stale.backdrop)).observe(overlay);
    context.canvas.addEventListener("webglcontextrestored", () => this.redraw(Stale.backdrop));
    watchControls(overlay, this.rig, {
      moved: () => this.redraw(Stale.backdrop),
      clicked: (at) => this.click(at),
      doubleClicked: (at) => this.approach(at),
    });
    this.followServer();
    this.followStore();
  }

  showAll(): void {
    if (!this.scene || !this.mapMesh) return;
    const { points, middle, cut } = frame(this.scene, this.mapMesh.bounds);
    this.rig.size.set(this.overlay.clientWidth || 1, this.overlay.clientHeight || 1);
    this.rig.fit(points, middle);
    this.cut.value = cut;
    this.redraw(Stale.backdrop);
  }

  private followServer(): void {
    const { store } = this;
    const follow = <T>(trigger: () => unknown, fetch: () => Promise<T>, take: (value: T) => void) => {
      const order = () => (store.level.value && trigger() !== undefined ? { key: "", fetch } : undefined);
      // The next scene is fetched once this one has been drawn, and not at all while the page is hidden.
      const feed = new Feed(
        order,
        (_, done) => requestAnimationFrame(done),
        (error) => store.report(error),
      );
      feed.value.subscribe((value) => value && take(value));
    };
    follow(
      () => store.level.value,
      getGeometry,
      (geometry) => this.takeGeometry(geometry),
    );
    follow(
      () => store.revision.value,
      getScene,
      (scene) => {
        this.redraw(this.scene && looksAlike(scene, this.scene) ? Stale.overlay : Stale.entities);
        this.scene = scene;
      },
    );
  }

  private followStore(): void {
    const { store } = this;
    const { ground, routeEnds, route } = store.searches;
    for (const each of [store.selected, store.entity, store.causes, store.bots, routeEnds, route]) {
      each.subscribe(() => this.redraw(Stale.overlay));
    }
    ground.subscribe((reply) => {
      this.groundTiles.show(reply?.state === "ready" ? reply : undefined);
      this.redraw(Stale.entities);
    });
    store.switchedOff.subscribe(() => this.redraw(Stale.entities));
    this.cut.subscribe(() => this.redraw(Stale.backdrop));
    store.pointToShow.subscribe((wish) => wish && this.reveal(wish.point));
    store.camera.subscribe((mode) => {
      this.rig.mode = mode;
      this.redraw(Stale.backdrop);
    });
  }

  private takeGeometry(geometry: MapGeometry): void {
    const old = this.mapMesh;
    if (old) this.stage.remove(old.liquid, old.clip);
    old?.dispose();
    this.mapMesh = new MapMesh(geometry, [this.cutPlane]);
    this.stage.add(this.mapMesh.liquid, this.mapMesh.clip);
    this.isNewGeometry = true;
    this.redraw(Stale.backdrop);
  }

  private settleIn(mapMesh: MapMesh, scene: Scene): void {
    const { storeys, cut } = frame(scene, mapMesh.bounds);
    mapMesh.setStoreys(...storeys);
    const { min, max } = mapMesh.bounds;
    this.heights.value = [Math.floor(Math.max(min.z, storeys[0] - 512)), Math.ceil(Math.max(max.z, cut)) + 1];
    const map = this.store.status.peek()?.map;
    if (map !== this.framedMap) this.showAll();
    this.framedMap = map;
  }

  private redraw(stale: Stale): void {
    if (this.stale === Stale.nothing) requestAnimationFrame(() => this.draw());
    if (stale > this.stale) this.stale = stale;
  }

  private draw(): void {
    const { mapMesh, scene } = this;
    if (mapMesh && scene && this.isNewGeometry) {
      this.isNewGeometry = false;
      this.settleIn(mapMesh, scene);
      this.stale = Stale.backdrop;
    }
    const { stale } = this;
    this.stale = Stale.nothing;
    if (!mapMesh || !scene || this.overlay.clientWidth * this.overlay.clientHeight === 0) return;
    if (stale >= Stale.backdrop) this.drawBackdrop(mapMesh);
    if (stale >= Stale.entities) this.drawEntities(mapMesh, scene);
    this.drawOverlay(scene);
    this.overlay.dataset.frame = String(scene.frame);
  }

  private drawBackdrop(mapMesh: MapMesh): void {
    const { rig, renderer, overlay } = this;
    rig.size.set(overlay.clientWidth, overlay.clientHeight);
    const ratio = Math.min(devicePixelRatio, 2);
    if (!renderer.getSize(new three.Vector2()).equals(rig.size) || renderer.getPixelRatio() !== ratio) {
      renderer.setDrawingBufferSize(rig.size.x, rig.size.y, ratio);
    }
    rig.update(mapMesh.bounds.min.z, mapMesh.bounds.max.z);
    this.cutPlane.constant = this.cut.value;
    mapMesh.setCut(this.cut.value);
    this.backdrop.paint(mapMesh.opaque, rig.camera);
  }

  private drawEntities(mapMesh: MapMesh, scene: Scene): void {
    const switchedOff = this.store.switchedOff.value;
    mapMesh.clip.visible = !switchedOff.has("clip");
    this.bodies.show(scene.bodies, scene.blasts, mapMesh, switchedOff);
    this.dots.show(scene, switchedOff, this.cut.value);
    this.renderer.render(this.stage, this.rig.camera);
  }

  private drawOverlay(scene: Scene): void {
    const overlay = new Overlay(prepare(this.overlay, this.rig.size.x, this.rig.size.y), this.rig, scene);
    const selected = this.store.selected.value;
    const details = this.store.entity.value;
    const event = this.store.causes.value?.causes.at(-1);
    const { ground, routeEnds, route } = this.store.searches;
    overlay.trails();
    overlay.route(routeEnds.value, route.value?.state === "ready" ? route.value : undefined);
    const bots = this.store.bots.value?.bots ?? [];
    const selectedBot = bots.find((bot) => bot.entity === selected?.entity);
    if (selectedBot) overlay.intent(selectedBot);
    if (selected)
      overlay.selection(selected, details?.alive && details.entity === selected.entity ? details : undefined);
    if (event?.origin) overlay.event(event.origin, event.kind);
    overlay.players(bots);
    if (ground.value?.state === "ready") overlay.pits(ground.value.pits);
    overlay.finish();
  }

  /** Moves the camera there, and the cut to just under the ceiling. */
  private reveal(point: Point): void {
    const place = new three.Vector3(...point);
    const ceiling = this.mapMesh?.hit(new three.Raycaster(place, new three.Vector3(0, 0, 1)), Infinity);
    const roomy = Math.max(this.cut.peek(), place.z + 128);
    this.cut.value = ceiling ? Math.min(roomy, ceiling.point.z - 1) : roomy;
    this.rig.target.copy(place);
    this.rig.distance = this.rig.mode === "fly" ? 400 : Math.min(this.rig.distance, closeUp);
    this.redraw(Stale.backdrop);
  }

  private approach(at: three.Vector2): void {
    const hit = this.picker()?.surfaceAt(at);
    if (!hit) return;
    this.rig.target.copy(hit.point);
    this.rig.distance = Math.max(this.rig.distance / 2, 200);
    this.redraw(Stale.backdrop);
  }

  private click(at: three.Vector2): void {
    const tool = this.store.tool.value;
    if (tool === "select") {
      this.store.select(this.picker()?.entityAt(at));
      return;
    }
    const hit = this.picker()?.surfaceAt(at);
    if (!hit) {
      this.store.tell("There is nothing there. Click a floor.");
      return;
    }
    // Clear of a wall or slope by half a player's width.
    const normal = (hit.face?.normal.clone() ?? new three.Vector3()).transformDirection(hit.object.matrixWorld);
    const origin = hit.point.clone().addScaledVector(normal, 26 * Math.hypot(normal.x, normal.y));
    const point: Point = [origin.x, origin.y, origin.z];
    if (tool === "route") {
      this.store.searches.addRouteEnd(point);
      return;
    }
    this.store.tool.value = "select";
    void this.store.poke({ kind: tool, origin: point });
  }

  /** A picker for the scene that was last drawn. */
  private picker(): Picker | undefined {
    const { rig, mapMesh, bodies, dots, scene } = this;
    return mapMesh && scene && new Picker({ rig, mapMesh, bodies, dots, scene, cut: this.cut.value });
  }
}
