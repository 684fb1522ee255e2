// The types of what passes over a table's socket: messages.py and core/scene.py, as JSON.

/**
 * @typedef {[number, number]} Point In squares.
 * @typedef {[number, number, number, number]} Box Left, top, width and height, in squares.
 * @typedef {{rule: string, reason: string}} Refusal
 * @typedef {{seats: string[], order: unknown}} Command
 * @typedef {{at: Point, via: Point[], tool: string, origin: Point | null}} Gesture
 * @typedef {{id: string, layer: string, svg: string, before: string}} Piece
 * @typedef {{label: string, detail: string, rule: string, kind: string, dice: string[]}} Tag
 * @typedef {{text: string, status: "open" | "met" | "failed"}} Aim
 * @typedef {{key: string, label: string, shown: boolean}} Page
 * @typedef {{seat: string, machine: boolean}} Place
 * @typedef {{ref: string, name: string}} Onward
 * @typedef {{won: boolean, carries: boolean, next: Onward | null, others: Onward[]}} Ending
 * @typedef {{kind: string, actor: string, target: string, points: Point[], text: string}} Cue
 * @typedef {{text: string, tone: string, dice: string[][], detail: string, cue: Cue | null}} Line
 * @typedef {{line: Line, rule: string, why: string, change: Change | null}} Frame
 */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} detail
 * @property {string} key
 * @property {string} art
 * @property {string} rule
 * @property {boolean} primary
 * @property {string} confirm
 * @property {Refusal | null} refusal
 * @property {Command | null} command
 * @property {string | null} answer
 * @property {Button[]} menu
 * @property {string} tool
 * @property {Point[]} cells
 * @property {Point[]} points
 * @property {boolean} spans
 * @property {string[]} dice
 * @property {string} page
 */

/**
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string | null} seat
 * @property {string} name
 * @property {string} art
 * @property {[number, number]} health
 * @property {string} line
 * @property {Tag[]} tags
 * @property {string} status
 * @property {boolean} active
 * @property {Button[]} buttons
 */

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} text
 * @property {Button[]} buttons
 * @property {string} rule
 * @property {boolean} covers_board
 */

/**
 * @typedef {object} Preview
 * @property {string} title
 * @property {string} odds
 * @property {string[]} lines
 * @property {string[]} warnings
 * @property {Button[]} buttons
 * @property {Refusal | null} refusal
 */

/**
 * @typedef {object} Change
 * @property {Piece[]} put
 * @property {string[]} drop
 * @property {Box} bounds
 * @property {Point | null} focus
 * @property {Sheet[] | null} sheets
 * @property {string} stage
 * @property {Page[]} pages
 * @property {boolean} gridless
 */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {number} serial
 * @property {number} revision
 * @property {Frame[] | null} log
 * @property {Frame[]} frames
 * @property {Change} change
 * @property {string} title
 * @property {Aim[]} aims
 * @property {Prompt} prompt
 * @property {Button[]} menu
 * @property {Place[]} places
 * @property {Record<string, string>} habits
 * @property {boolean} busy
 * @property {boolean} paused
 * @property {boolean} under_orders
 * @property {string} pass_to
 * @property {Ending | null} ending
 */

/**
 * @typedef {{type: "seen", preview: Preview, pieces: Piece[]}} Seen
 * @typedef {{type: "advice", preview: Preview, pieces: Piece[], why: string}} Advice
 * @typedef {{type: "denied", refusal: Refusal, to: string}} Denied
 * @typedef {{type: "closed", reason: string}} Closed
 * @typedef {Update | Seen | Advice | Denied | Closed} Output
 */

/**
 * @typedef {({type: "give", revision: number} & Command)
 *   | {type: "answer", revision: number, answer: string}
 *   | {type: "hand", seat: string, machine: boolean}
 *   | {type: "sethabit", kind: string, habit: string | null}
 *   | {type: "pause", paused: boolean}
 *   | {type: "shown", serial: number}
 *   | ({type: "look"} & Gesture)
 *   | {type: "browse", page: string}
 *   | {type: "halt" | "hint" | "uncover"}} Input
 */

export {};
