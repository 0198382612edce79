// The types of a profile. docs/profile.md explains its keys.

/** @typedef {Record<string, ?number | undefined>} EventValues By the event's name. */

/** @typedef {Record<string, Record<string, number> | undefined>} Flops By precision and width. */

/** @typedef {{values: EventValues, flops?: ?Flops}} Costs */

/**
 * @typedef {object} ProfileEvent
 * @property {string} name
 * @property {?string} unit
 * @property {?string} label
 * @property {?string} cause Why it was not counted.
 * @property {?number} total
 * @property {?number} samples
 * @property {?number} lost_samples
 */

/**
 * @typedef {Costs & {file: ?string, line: ?number, address: ?string, text?: string}} ProfileLine
 */

/**
 * @typedef {object} ProfileFunction
 * @property {string} name
 * @property {string} object
 * @property {boolean} has_symbol
 * @property {?string} file
 * @property {?number} line
 * @property {EventValues} values
 * @property {?Flops} flops
 * @property {EventValues} with_inlined
 * @property {?EventValues} parallel
 * @property {string[]} inlined_into
 * @property {ProfileLine[]} lines
 */

/**
 * @typedef {Costs & {name: string, path: ?string, has_symbols: boolean, has_lines: boolean,
 *     problem: ?string}} ProfileObject
 */

/**
 * @typedef {Costs & {name: string, pid: ?number, rank: ?number, thread_count: ?number}}
 *     ProfileProcess
 */

/**
 * @typedef {object} Profile
 * @property {string[]} command
 * @property {?string} host
 * @property {?string} started
 * @property {ProfileEvent[]} events
 * @property {?Flops} flops
 * @property {string[]} warnings
 * @property {string[][]} findings A word and a sentence for each.
 * @property {ProfileProcess[]} processes
 * @property {ProfileObject[]} objects
 * @property {ProfileFunction[]} functions Most costly first.
 */

/** @typedef {{order: Order, mostRows: number}} TableState */

/**
 * @typedef {object} ProfileView What the reader has chosen to see.
 * @property {Profile} profile
 * @property {ProfileEvent} event
 * @property {?(name: string) => boolean} matches
 * @property {ProfileFunction} opened
 * @property {Record<"functions" | "lines" | "objects" | "processes", TableState>} tables
 * @property {Record<"functions" | "source" | "owners", HTMLElement>} parts
 */
