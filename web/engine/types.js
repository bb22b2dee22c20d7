/** @import { Wording } from "../../rigs/types.js" */
/** @import { RigFile, RigMotor, WrittenRigFile } from "./rig-file.js" */

/**
 * @typedef {object} SimulationOptions
 * @property {string | Rig | WrittenRigFile} [rig] Default "twin-rotary".
 * @property {string} [controller] "optimal", "switching", "manual" or "none"; default the rig's best.
 * @property {string} [integrator] Default "rk4".
 * @property {number} [timeStep] s; the input is held over a step.
 * @property {ArrayLike<number>} [state] Positions, then their rates.
 * @property {Record<string, number | undefined>} [parameters] Overrides of the simulated rig's.
 * @property {Record<string, number | undefined>} [model] Overrides of what the controller believes.
 * @property {Record<string, number | undefined>} [faults] Of the plant, by the names in `rig.faults`; the controller is not told.
 * @property {number} [timeWeight] The price of a second, in units of effort.
 * @property {number} [delay] s from command to motor; the controller is not told.
 * @property {number} [encoderCounts] The controller sees only angles, rounded to this many a turn.
 * @property {readonly string[]} [goal] "up" or "down" for each link; default all up.
 * @property {ArrayLike<number>} [area] The two-wheeler's: the x and y of each corner of a convex polygon.
 * @property {number} [seed]
 */

/**
 * Options with every default filled in. `timeWeight` is absent for a rig without a motor, `goal`,
 * `area` and `faults` unless given, and `encoderCounts` where the controller reads the exact state.
 * @typedef {Required<Omit<SimulationOptions, "rig" | "state" | "parameters" | "model" | "timeWeight" | "encoderCounts" | "goal" | "area" | "faults">>
 *   & Pick<SimulationOptions, "timeWeight" | "encoderCounts" | "goal">
 *   & { rig: string | RigFile, state: number[], area?: number[], faults?: Record<string, number>, parameters: Record<string, number>, model: Record<string, number> }} ResolvedOptions
 */

/**
 * A simulation's options, less those of its plant. `parameters` are what the controller believes.
 * @typedef {Omit<SimulationOptions, "integrator" | "state" | "model" | "faults" | "delay">} ControllerOptions
 */

/** @typedef {{ name: string, unit: string }} Quantity */

/**
 * @typedef {object} ParameterDescription
 * @property {string} unit
 * @property {number} default
 * @property {number} min
 * @property {number} max
 * @property {string} [follows] Unless given, it keeps its default proportion to this parameter.
 */

/**
 * A motor as a rig file states it, and the name of the parameter that changes its limit.
 * @typedef {RigMotor & Required<Pick<RigMotor, "type">> & { limitParameter: string }} Motor
 */

/**
 * @typedef {object} Rig What `engine.loadRig` gives.
 * @property {string} name
 * @property {Wording} [title] Of a rig of the catalogue, as is `about`.
 * @property {Wording} [about]
 * @property {string[]} bodies Their names, in the order of `poses()` after the stand.
 * @property {{ name: string, type: string, range: number[] | null }[]} joints In the state's order.
 * @property {Motor[]} motors
 * @property {number} [mostMotors] That a rig file with these joints may have.
 * @property {string[]} links The hinges whose links can be up or down; gestures count them from 1.
 * @property {string | null} steerable The joint that `steer` leads.
 * @property {string | null} placed The joint that `goTo` moves: that one, or the ball on a beam.
 * @property {boolean} [roams] It drives about the floor, and takes `goTo` and `area`.
 * @property {string[]} controllers The best first.
 * @property {Quantity[]} positions
 * @property {Quantity[]} rates
 * @property {Quantity[]} inputs One for each motor, in the unit of its limit.
 * @property {number} [timeWeight] The default, where there is a motor.
 * @property {Record<string, { min: number, max: number }>} [ranges] Where they are not the engine's.
 * @property {Record<string, ParameterDescription>} parameters
 * @property {Record<string, ParameterDescription>} faults What a run can be given, and the controller learns.
 * @property {string[]} uncertainties What else it learns, as a factor: parameters, or the mass that each joint moves.
 * @property {RigFile | null} file With every default filled in; null for a built-in rig.
 * @property {Record<string, import("./rig-mesh.js").Mesh>} [meshes] The file's, decoded.
 */

/** @typedef {{ link: number, impulse: number, at?: number, joint?: undefined } | { joint: string, impulse: number, link?: undefined, at?: undefined }} Poke */
/** @typedef {{ link: number, target: ArrayLike<number>, at?: number }} Pull */
/** @typedef {{ angle: number, position?: undefined } | { position: number, angle?: undefined }} Steer */

/**
 * @typedef {({ type: "poke" } & Poke) | ({ type: "pull" } & Pull) | ({ type: "steer" } & Steer)
 *   | { type: "release" } | { type: "motor", on: boolean } | { type: "goal", goal: readonly string[] }
 *   | { type: "inputs", values: ArrayLike<number> } | { type: "goTo", spot: ArrayLike<number> }} Gesture
 */

/** @typedef {Gesture & { step: number }} StampedGesture */
/** @typedef {"caller" | "replay" | "idle"} GestureSource */

/**
 * @typedef {object} Listener Each is called while the simulation stands at the step in question.
 * @property {(gesture: StampedGesture, source: GestureSource) => void} [gesture]
 * @property {(mode: string, previous: string) => void} [mode]
 */

/**
 * @typedef {object} Recording A run so far, as plain data that survives JSON.
 * @property {ResolvedOptions} options
 * @property {StampedGesture[]} gestures
 * @property {number} steps How far the gestures repeat the run.
 * @property {boolean} letsGo
 * @property {boolean} complete False once the run has outgrown its record, and so passed `steps`.
 */

/**
 * @typedef {object} Plan
 * @property {number} revision Changes with each new plan.
 * @property {number} startTime s, on the simulation's clock.
 * @property {number} interval s between states.
 * @property {number[][]} states
 * @property {number[][]} inputs At each state; they run in straight lines between.
 * @property {number[][][]} gains At each state, as rows: u = inputs − gains (x − state).
 */

/**
 * @typedef {object} Poles
 * @property {{ re: number, im: number }[]} open 1/s, about upright.
 * @property {{ re: number, im: number }[]} closed 1/s, under the gains of the controller's model.
 * @property {number} recoverableTilt rad: any one link may be let go from here, and is caught.
 */

/**
 * @typedef {object} Linearisation In continuous time, as rows: x' = a (x − state) + b (u − inputs).
 * @property {number[]} state The goal, by whole turns as near as can be to the present state.
 * @property {number[]} inputs That hold it there; zero unless a spring or a weight pulls.
 * @property {number[][]} a
 * @property {number[][]} b
 * @property {number[][]} k u = inputs − k (x − state) balances it.
 */

export {};
