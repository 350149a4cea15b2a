// What is drawn flat over the view, and so is never hidden: names, trails, the selection and its arrows.
import { Vector3 } from "three";

import type { Scene } from "../api/client";
import type { Body, Bot, Links, LivingEntity, Mention, Point, Route } from "../api/types";
import { duration, title } from "../format";
import { colours, groundColours, lookColours, teamColours } from "../palette";
import { boxOf, placeOf } from "./bodies";
import { find } from "./dots";
import type { CameraRig } from "./camera_rig";

const mostArrows = 48;
const longestLabel = 32;

const vector = (point: Point) => new Vector3(...point);

export class Overlay {
  /** The labels so far. A later one that would cover any of them is left out. */
  private readonly labels: { box: DOMRect; text: string; colour: string }[] = [];

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly rig: CameraRig,
    private readonly scene: Scene,
  ) {
    pen.lineCap = pen.lineJoin = "round";
  }

  trails(): void {
    for (const trail of this.scene.trails) {
      const points = trail.map(vector);
      points.forEach((point, position) => {
        const older = points[position + 1];
        this.pen.globalAlpha = 1 - position / points.length;
        if (older) this.line(point, older, lookColours.missile, 2);
      });
    }
    this.pen.globalAlpha = 1;
  }

  players(bots: Bot[]): void {
    for (const player of this.scene.bodies) {
      if (!player.team || !player.linked) continue;
      const colour = (player.health ?? 1) > 0 ? teamColours[player.team] : colours.faint;
      const yaw = ((player.angles?.[1] ?? 0) * Math.PI) / 180;
      const middle = vector(player.origin);
      this.line(middle, middle.clone().add(new Vector3(Math.cos(yaw), Math.sin(yaw), 0).multiplyScalar(44)), colour, 2);
      const activity = bots.find((bot) => bot.entity === player.entity)?.activity ?? "out";
      const words = activity === "out" || activity === "travelling" ? player.name : `${player.name} · ${activity}`;
      this.label(vector(player.pivot).add(new Vector3(0, 0, player.maxs[2])), words, colour);
    }
  }

  /** Draws a bot's route, the place that it is about, and a line to its enemy. */
  intent(bot: Bot): void {
    const here = vector(find(this.scene, bot)?.origin ?? bot.origin);
    this.path([here, ...bot.route.map(vector)], colours.route);
    const place = bot.place ?? bot.goal?.origin;
    if (place) {
      this.ring(vector(place), colours.route);
      if (bot.doing) this.label(vector(place), bot.doing, colours.route);
    }
    const enemy = bot.enemy && find(this.scene, bot.enemy)?.origin;
    if (enemy) this.arrow(here, vector(enemy), groundColours.pit);
  }

  /** `details` may be a few frames behind the scene, so places are taken from the scene. */
  selection(selected: Mention, details: LivingEntity | undefined): void {
    const here = find(this.scene, selected);
    if (!here?.origin) return;
    const middle = vector(here.origin);
    const body = this.scene.bodies.find((each) => each === here);
    if (body) this.box(body);
    else this.ring(middle, colours.selection);
    const top = body ? boxOf(body).applyMatrix4(placeOf(body)).max.z : middle.z;
    this.label(middle.clone().setZ(top), title(details ?? selected), colours.selection);
    if (!details) return;
    this.places(details.targets);
    this.arrows(middle, details.targeted_by, false);
    this.arrows(middle, details.targets, true);
  }

  /** Marks the place of the event whose causes are shown. */
  event(origin: Point, kind: string): void {
    this.ring(vector(origin), colours.cause);
    this.label(vector(origin), kind, colours.cause);
  }

  pits(origins: Point[]): void {
    for (const origin of origins) this.label(vector(origin), "pit", groundColours.pit);
  }

  /** Marks the clicked points, and draws the route between them once it is known. */
  route(ends: Point[], route: Route | undefined): void {
    const colour = route?.found === false ? groundColours.pit : colours.route;
    this.path(route?.found ? route.points.map(vector) : [], colour);
    for (const end of ends) this.ring(vector(end), colour);
    if (ends[1] && route) this.label(vector(ends[1]), route.found ? duration(route.seconds) : "no route", colour);
  }

  /** Labels go over all else. */
  finish(): void {
    const { pen } = this;
    for (const { box, text, colour } of this.labels) {
      pen.fillStyle = "#0d1117d8";
      pen.beginPath();
      pen.roundRect(box.x, box.y, box.width, box.height, 4);
      pen.fill();
      pen.fillStyle = colour;
      pen.fillText(text, box.x + 5, box.y + 12.5);
    }
  }

  private path(points: Vector3[], colour: string): void {
    // A dark line under the light one keeps it visible on a light floor.
    for (const [ink, width] of [[colours.background, 5] as const, [colour, 2.5] as const]) {
      points.slice(1).forEach((point, position) => this.line(points[position] ?? point, point, ink, width));
    }
  }

  /** What the map has and the level has not, such as the corners of a route. */
  private places({ links }: Links): void {
    this.pen.fillStyle = colours.targets;
    for (const { absent, origin } of links) {
      const at = absent && origin && this.rig.project(vector(origin));
      if (at) this.pen.fillRect(at.x - 1.5, at.y - 1.5, 3, 3);
    }
  }

  private arrows(middle: Vector3, { links }: Links, outward: boolean): void {
    const colour = outward ? colours.targets : colours.targetedBy;
    const others = [...new Map(links.filter((link) => !link.absent).map((link) => [link.entity, link])).values()];
    this.pen.globalAlpha = others.length > 12 ? 0.6 : 1;
    for (const link of others.slice(0, mostArrows)) {
      const origin = find(this.scene, link)?.origin;
      if (!origin) continue;
      const other = vector(origin);
      this.pen.setLineDash(link.kind === "target" || link.kind === "key" ? [] : [5, 4]);
      this.arrow(outward ? middle : other, outward ? other : middle, colour);
      if (others.length <= 12) this.label(other, title(link), colour);
    }
    this.pen.setLineDash([]);
    this.pen.globalAlpha = 1;
  }

  /** Bent, so that two arrows between one pair can be told apart. */
  private arrow(from: Vector3, to: Vector3, colour: string): void {
    const [start, end] = this.rig.projectLine(from, to) ?? [];
    if (!start || !end || start.distanceTo(end) < 12) return;
    const { pen } = this;
    const bend = new Vector3(end.y - start.y, start.x - end.x, 0).multiplyScalar(0.12).clampLength(0, 60);
    const control = start.clone().lerp(end, 0.5).add(bend);
    const back = control.clone().sub(end).normalize();
    const tip = end.clone().addScaledVector(back, 5);
    pen.beginPath();
    pen.moveTo(start.x, start.y);
    pen.quadraticCurveTo(control.x, control.y, tip.x + back.x * 8, tip.y + back.y * 8);
    this.stroke(colour, 1.75);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(tip.x, tip.y);
    for (const side of [-4.5, 4.5])
      pen.lineTo(tip.x + back.x * 11 + back.y * side, tip.y + back.y * 11 - back.x * side);
    pen.fill();
  }

  private box(body: Body): void {
    const place = placeOf(body);
    const { mins, maxs } = body;
    const corner = (bits: number) =>
      new Vector3((bits & 1 ? maxs : mins)[0], (bits & 2 ? maxs : mins)[1], (bits & 4 ? maxs : mins)[2]).applyMatrix4(
        place,
      );
    for (let bits = 0; bits < 8; ++bits) {
      for (const axis of [1, 2, 4]) {
        if (!(bits & axis)) this.line(corner(bits), corner(bits | axis), colours.selection, 1.5);
      }
    }
  }

  private ring(point: Vector3, colour: string): void {
    const at = this.rig.project(point);
    if (!at) return;
    this.pen.beginPath();
    this.pen.arc(at.x, at.y, 8, 0, 2 * Math.PI);
    this.stroke(colour, 2);
  }

  private line(from: Vector3, to: Vector3, colour: string, width: number): void {
    const ends = this.rig.projectLine(from, to);
    if (!ends) return;
    this.pen.beginPath();
    for (const { x, y } of ends) this.pen.lineTo(x, y);
    this.stroke(colour, width);
  }

  private stroke(colour: string, width: number): void {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  private label(point: Vector3, words: string, colour: string): void {
    const at = this.rig.project(point);
    if (!at) return;
    const { pen } = this;
    const text = words.length > longestLabel ? `${words.slice(0, longestLabel)}…` : words;
    const width = pen.measureText(text).width + 10;
    const box = new DOMRect(Math.round(at.x - width / 2), Math.round(at.y - 27), width, 17);
    const covers = (other: DOMRect) =>
      box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    if (!this.labels.some((label) => covers(label.box))) this.labels.push({ box, text, colour });
  }
}
