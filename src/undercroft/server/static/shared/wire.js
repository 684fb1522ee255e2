// The types of what passes over a table's socket: play/messages.py and core/screen/scene.py, as JSON.

/**
 * @typedef {[number, number]} Point In squares.
 * @typedef {[number, number, number, number]} Box Left, top, width and height, in squares.
 * @typedef {{rule: string, reason: string}} Refusal
 * @typedef {{seats: string[], order: unknown}} Command
 * @typedef {{at: Point, via: Point[], tool: string, origin: Point | null}} Gesture
 * @typedef {{id: string, layer: string, svg: string, before: string}} Piece
 * @typedef {{label: string, detail: string, rule: string, kind: string, dice: string[], id: string}} Tag
 * @typedef {{text: string, status: "open" | "met" | "failed"}} Aim
 * @typedef {{key: string, label: string, shown: boolean}} Page
 * @typedef {{id: string, name: string, here: boolean}} Person
 * @typedef {{url: string, qr: string}} Link
 * @typedef {"undo" | "redo" | "retype"} Rewind
 * @typedef {{value: number, label: string, art: string}} Face
 * @typedef {{title: string, count: number, faces: Face[], text: string, rule: string}} Call
 * @typedef {{ref: string, name: string, text: string}} Onward
 * @typedef {{game: string, length: string, difficulty: string, again: boolean, packs?: string, board?: string}} Surprise
 * @typedef {{won: boolean, drawn: boolean, carries: boolean, fate: string, kept: string[],
 *   next: Onward | null, others: Onward[], surprise: Surprise | null,
 *   begun: Onward | null, fork: Onward[]}} Ending
 * @typedef {{kind: string, actor: string, target: string, points: Point[], text: string}} Cue
 * @typedef {{text: string, tone: string, dice: string[][], detail: string, cue: Cue | null,
 *   manual: boolean}} Line
 * @typedef {{line: Line, rule: string, why: string, change: Change | null,
 *   errand: Errand | null}} Frame
 */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} uses
 * @property {string} detail
 * @property {string} key
 * @property {string} art
 * @property {string} rule
 * @property {boolean} primary
 * @property {string} confirm
 * @property {string} caution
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
 * @property {Record<string, string>} habits
 * @property {boolean} busy
 * @property {boolean} paused
 * @property {boolean} under_orders
 * @property {string} pass_to
 * @property {boolean} can_cover
 * @property {Rewind[]} steps
 * @property {{key: string, title: string, shown: string}[]} rolls
 * @property {string} asked
 * @property {Call | null} call
 * @property {string} waiting
 * @property {string[]} awaited
 * @property {string[]} queued
 * @property {string} news
 * @property {Note | null} note
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} Instruction
 * @property {"take" | "move" | "swap" | "put"} verb
 * @property {string} piece
 * @property {string} what
 * @property {string} where
 * @property {string} art
 * @property {Point | null} at
 * @property {string[]} drawn
 */

/**
 * @typedef {object} Errand
 * @property {string} key
 * @property {"board" | "change" | "walk"} kind
 * @property {Instruction[]} steps
 * @property {string} by
 * @property {string} plan
 */

/**
 * @typedef {object} Place
 * @property {string} seat
 * @property {string} name
 * @property {string} art
 * @property {string} about
 * @property {boolean} is_down
 * @property {string} level
 * @property {Record<string, string>} levels
 * @property {boolean} keeps_secrets
 * @property {string} holder
 * @property {boolean} free
 * @property {Record<string, string>} roll_kinds
 * @property {string[]} real_dice
 */

/**
 * @typedef {object} Company
 * @property {"company"} type
 * @property {string} you
 * @property {Person[]} people
 * @property {Place[]} places
 * @property {boolean} miniatures
 * @property {boolean} shared
 * @property {{text: string, may_grant: boolean, may_refuse: boolean} | null} request
 * @property {{device: string, text: string}[]} claims
 * @property {number} televisions
 * @property {Link | null} poster
 * @property {string} left_behind
 */

/**
 * @typedef {{key: string, label: string, art: string}} Choice
 * @typedef {{figures: Subject[], kinds: Choice[], items: Choice[], endings: Choice[],
 *   takes_steps: boolean}} Correctable
 * @typedef {{effects: Record<string, unknown>[], things: Record<string, unknown>[]}} Steps
 * @typedef {{label: string, steps: Steps, points: Point[], whom: Choice[], is_draft: boolean,
 *   is_taken: boolean}} Offer
 * @typedef {{number: number, title: string, text: string, is_secret: boolean, is_folded: boolean,
 *   more: number, attendants: string[], hero: string, offers: Offer[], done: string[],
 *   can_keep: boolean}} Note
 * @typedef {{type: "MoveFigure", figure: string, at: Point, page: string}
 *   | {type: "AddFigure", kind: string, at: Point, page: string}
 *   | {type: "RemoveFigure", figure: string}
 *   | {type: "SetHealth", figure: string, health: number}
 *   | {type: "GiveGold", figure: string, gold: number}
 *   | {type: "GiveItem" | "TakeItem", figure: string, item: string}
 *   | {type: "Adjust", figure: string, change: string}
 *   | {type: "OpenDoor", at: Point, page: string}
 *   | {type: "CarryOut", steps: Steps, figure: string, note?: number, offer?: number}
 *   | {type: "EndGame", winner: string | null}} Correction
 */

/**
 * @typedef {object} Subject
 * @property {string} id
 * @property {string} name
 * @property {string} art
 * @property {[number, number]} health
 * @property {number | null} gold
 * @property {Choice[] | null} items
 * @property {Choice[]} changes
 * @property {string} where
 */

/**
 * @typedef {{type: "seen", preview: Preview, pieces: Piece[]}} Seen
 * @typedef {{type: "advice", preview: Preview, pieces: Piece[], why: string}} Advice
 * @typedef {{type: "invitation", join: Link | null, watch: Link, note: string}} Invitation
 * @typedef {Company | Update | Seen | Advice | Invitation
 *   | {type: "corrections", choices: Correctable}
 *   | {type: "done", id: string}
 *   | {type: "denied", refusal: Refusal, to: string, id: string}
 *   | {type: "ticked", key: string}
 *   | {type: "pong"}
 *   | {type: "moved", path: string}
 *   | {type: "closed", reason: string}} Output
 */

/**
 * @typedef {({type: "give", revision: number} & Command)
 *   | {type: "answer", revision: number, answer: string}
 *   | {type: "roll", revision: number, faces: number[] | null}
 *   | {type: "rewind", revision: number, step: Rewind, roll: string}
 *   | {type: "consent", granted: boolean}
 *   | {type: "hand", seat: string, to?: string, level?: string}
 *   | {type: "usedice", kinds: Record<string, string[]>}
 *   | {type: "sethabit", kind: string, habit: string | null}
 *   | {type: "useminiatures", on: boolean}
 *   | {type: "correct", correction: Correction}
 *   | {type: "tap", note: number, offer: number, figure: string}
 *   | {type: "close", note: number, keep: boolean}
 *   | {type: "dismiss", person: string}
 *   | {type: "admit", device: string, granted: boolean}
 *   | {type: "halt"}} Deed It changes what is kept, and is given an id as it is sent.
 */

/**
 * @typedef {{type: "pause", paused: boolean}
 *   | {type: "shown", serial: number}
 *   | ({type: "look"} & Gesture)
 *   | {type: "browse", page: string}
 *   | {type: "invite", renew: boolean}
 *   | {type: "post", on: boolean}
 *   | {type: "bring", wanted: boolean}
 *   | {type: "unfold", note: number}
 *   | {type: "tick", key: string}
 *   | {type: "hint" | "cover" | "uncover" | "inspect" | "ping"}} Input
 */

export {};
