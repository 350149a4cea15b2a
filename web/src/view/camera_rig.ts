// The three cameras. They share one pose, so that a change of camera keeps the place.
import { MathUtils, OrthographicCamera, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";

import type { CameraMode } from "../store";

const fieldOfView = { orbit: 40, top: 40, fly: 70 };
const radiansPerPixel = 0.006;
const steepest = Math.PI / 2 - 0.01;
const farthest = 200_000;

export class CameraRig {
  /** What the camera looks at, and from how far. Z is up. */
  readonly target = new Vector3();
  distance = 2000;
  mode: CameraMode = "orbit";
  readonly size = new Vector2(1, 1);
  private yaw = MathUtils.degToRad(62);
  private pitch = MathUtils.degToRad(-50);
  private readonly perspective = new PerspectiveCamera();
  private readonly orthographic = new OrthographicCamera();

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.mode === "top" ? this.orthographic : this.perspective;
  }

  /** Map units to a CSS pixel, at the target. */
  get scale(): number {
    return (2 * this.distance * Math.tan(MathUtils.degToRad(fieldOfView[this.mode] / 2))) / this.size.y;
  }

  /** Puts the camera where the pose says. The map lies between these heights. */
  update(lowest: number, highest: number): void {
    const { perspective, orthographic, target, size } = this;
    if (this.mode === "top") {
      const [right, top] = [(this.scale * size.x) / 2, (this.scale * size.y) / 2];
      const margin = 4096;
      Object.assign(orthographic, {
        left: -right,
        right,
        top,
        bottom: -top,
        near: 1,
        far: highest - lowest + 2 * margin,
      });
      orthographic.position.set(target.x, target.y, highest + margin);
    } else {
      const near = this.mode === "fly" ? 8 : Math.max(4, this.distance / 20);
      Object.assign(perspective, { fov: fieldOfView[this.mode], aspect: size.x / size.y, near, far: 2 * farthest });
      perspective.up.set(0, 0, 1);
      perspective.position.copy(this.eye());
      perspective.lookAt(target);
    }
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** Orbits the target; in flight, turns the head. */
  turn(dx: number, dy: number): void {
    const eye = this.eye();
    this.yaw -= dx * radiansPerPixel;
    this.pitch = MathUtils.clamp(this.pitch - dy * radiansPerPixel, -steepest, steepest);
    if (this.mode === "fly") this.target.copy(eye).addScaledVector(this.forward(), this.distance);
  }

  /** Drags the ground along with the pointer. */
  pan(dx: number, dy: number): void {
    const slant = this.mode === "top" ? 1 : Math.max(Math.abs(Math.sin(this.pitch)), 0.4);
    this.move((dy * this.scale) / slant, -dx * this.scale, 0, false);
  }

  /** In map units. Forward is level, unless `flying`. */
  move(forward: number, right: number, up: number, flying = this.mode === "fly"): void {
    const yaw = this.mode === "top" ? Math.PI / 2 : this.yaw;
    const level = new Vector3(Math.cos(yaw), Math.sin(yaw), 0);
    this.target.addScaledVector(flying ? this.forward() : level, forward);
    this.target.add(new Vector3(level.y * right, -level.x * right, up));
  }

  /** What is under the pointer stays there. */
  zoom(factor: number, pointer: Vector2): void {
    if (this.mode === "fly") {
      this.move(-Math.log(factor) * 800, 0, 0);
      return;
    }
    const distance = MathUtils.clamp(this.distance * factor, 48, farthest);
    const { ray } = this.rayThrough(pointer);
    const along = ray.direction.z < -0.2 ? (this.target.z - ray.origin.z) / ray.direction.z : undefined;
    if (along !== undefined) this.target.lerp(ray.at(along, new Vector3()), 1 - distance / this.distance);
    this.distance = distance;
  }

  /** Looks at the middle of these points, from just far enough to see them all. */
  fit(points: Vector3[], middle: Vector3): void {
    const forward = this.mode === "top" ? new Vector3(0, 0, -1) : this.forward();
    const right = this.mode === "top" ? new Vector3(1, 0, 0) : new Vector3(Math.sin(this.yaw), -Math.cos(this.yaw), 0);
    const up = right.clone().cross(forward);
    const slope = 0.74 * Math.tan(MathUtils.degToRad(fieldOfView[this.mode] / 2));
    this.target.copy(middle);
    this.distance = points.reduce((distance, point) => {
      const offset = point.clone().sub(middle);
      const spread = Math.max(Math.abs(offset.dot(up)), (Math.abs(offset.dot(right)) * this.size.y) / this.size.x);
      return Math.max(distance, spread / slope - (this.mode === "top" ? 0 : offset.dot(forward)));
    }, 800);
  }

  rayThrough(pointer: Vector2): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * pointer.x) / this.size.x - 1, 1 - (2 * pointer.y) / this.size.y),
      this.camera,
    );
    return caster;
  }

  /** In CSS pixels; undefined if it is behind the camera. */
  project(point: Vector3, into = new Vector3()): Vector3 | undefined {
    into.copy(point).applyMatrix4(this.camera.matrixWorldInverse);
    if (into.z > -this.camera.near / 2) return undefined;
    into.applyMatrix4(this.camera.projectionMatrix);
    return into.set(((into.x + 1) * this.size.x) / 2, ((1 - into.y) * this.size.y) / 2, 0);
  }

  /** The part of a line that is before the camera. */
  projectLine(from: Vector3, to: Vector3): [Vector3, Vector3] | undefined {
    const depth = (point: Vector3) => -point.clone().applyMatrix4(this.camera.matrixWorldInverse).z - this.camera.near;
    const [first, second] = [depth(from), depth(to)];
    if (first < 0 && second < 0) return undefined;
    const crossing = () => from.clone().lerp(to, first / (first - second));
    const [start, end] = [this.project(first < 0 ? crossing() : from), this.project(second < 0 ? crossing() : to)];
    return start && end && [start, end];
  }

  private forward(): Vector3 {
    const level = Math.cos(this.pitch);
    return new Vector3(Math.cos(this.yaw) * level, Math.sin(this.yaw) * level, Math.sin(this.pitch));
  }

  private eye(): Vector3 {
    return this.target.clone().addScaledVector(this.forward(), -this.distance);
  }
}
