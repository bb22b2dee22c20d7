// What cpp/bindings defines. Links count from 1, and a view lasts until the next call.

/** @import { Gesture, Linearisation, Plan, Poles, Rig, StampedGesture } from "./types.js" */

/**
 * @typedef {object} Native A WebAssembly module that runs simulations.
 * @property {new (mechanism: object, model: object | null, options: object) => Handle} Simulation
 * @property {() => { integrators: string[], modes: string[] }} names
 * @property {(mechanism: object) => Roles} rolesOf
 * @property {(name: string) => Tables} tablesOf Where its rigs have equations of their own.
 * @property {(mechanism: object) => number | null} findIdleJoint Where it takes rig files.
 * @property {Uint8Array} HEAPU8
 */

/**
 * What a rig calls its parts.
 * @typedef {Pick<Rig, "positions" | "rates" | "inputs" | "bodies" | "parameters">
 *   & { motorJoints: string[] }} Tables
 */

/**
 * @typedef {object} Roles What only its mechanics can tell of a rig. Joints are indices.
 * @property {number[]} links
 * @property {number} steerable −1 for none.
 * @property {number} placed −1 for none.
 * @property {number[]} limits Of the motors.
 * @property {string[]} controllers
 * @property {number} timeWeight 0 without a motor.
 * @property {boolean} takesFaults
 * @property {boolean} roams
 */

/**
 * @typedef {object} Handle One run.
 * @property {() => number} steps
 * @property {(step: number) => string} advanceTo Gives why it returned: `Timeline::kStopNames`.
 * @property {(gesture: StampedGesture) => void} schedule
 * @property {(gesture: Gesture) => void} apply
 * @property {() => void} dropScript
 * @property {() => boolean} isReplaying
 * @property {(letsGo: boolean) => void} setLetsGo
 * @property {() => number} timeWeight
 * @property {() => number} energy
 * @property {(link: number) => number} linkEnergy
 * @property {() => Float64Array} readout
 * @property {(positions: number[]) => Float64Array} poses
 * @property {(link: number, fraction: number, positions: number[]) => Float64Array} pointOn
 * @property {() => Float64Array} measurement
 * @property {(measurement: number[], elapsed: number) => Float64Array} command
 * @property {() => [number, number, number][]} reach
 * @property {() => number[]} spot
 * @property {() => number[][]} area
 * @property {() => number[]} wheelAngles
 * @property {() => string[]} warnings
 * @property {() => { delay: number, faults: import("./faults.js").FaultLists } | null} estimates
 * @property {() => { axleHeight: number, reach: number }} geometry
 * @property {(part: number | string) => { nudge: number, knock: number, limit: number }} impulses
 * @property {(poke: Gesture) => number} impulseByHand
 * @property {() => Linearisation} linearisation
 * @property {() => Omit<Plan, "revision" | "startTime"> & { startsIn: number }} plan
 * @property {() => Poles | null} poles
 * @property {() => void} delete
 */

export {};
