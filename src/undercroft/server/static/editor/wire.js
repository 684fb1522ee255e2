// What the editor's server sends and takes: see server/editor/routes.py, views.py, saving.py and edits.py.

/** @import {Box, Point} from "../shared/wire.js" */

/** @typedef {{at: Point, board: number}} Spot */
/** @typedef {{do: string} & Record<string, unknown>} Edit */
/** @typedef {{board: number, section: string, path: string, touched: string[]}} Looking */
/** @typedef {{path: string, box: Box, owner: string, turns: boolean, kind: "" | "area" | "grip"}} Handle */

/** @typedef {{label: string, done: boolean, advice: string, tool: string, field: string}} Stage */

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {string} art
 * @property {string} group
 * @property {string[]} prompts
 * @property {"" | "stroke" | "box"} drag
 * @property {boolean} once
 */

/**
 * @typedef {object} Fault
 * @property {"error" | "warning"} level
 * @property {string} about
 * @property {string} message
 * @property {string} path
 * @property {string} section
 * @property {number} board
 * @property {Point[]} at
 */

/**
 * @typedef {object} View
 * @property {string} revision
 * @property {string} stored
 * @property {"" | "overtaken" | "deleted" | "disk"} obstacle
 * @property {string} cause
 * @property {boolean} ahead
 * @property {string} text
 * @property {string} name
 * @property {Looking} looking
 * @property {string} made
 * @property {string} news
 * @property {string[]} boards
 * @property {Box} bounds
 * @property {Record<string, [layer: string, svg: string]>} fragments
 * @property {Handle[]} handles
 * @property {Tool[]} tools
 * @property {Stage[]} stages
 * @property {string} panel
 * @property {Fault[]} problems
 * @property {string} art
 * @property {boolean} has_packs
 * @property {string} refusal
 * @property {string} [title] the workshop's, of its page
 * @property {string} [address] the workshop's, to go on to
 */

export {};
