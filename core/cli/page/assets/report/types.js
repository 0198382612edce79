// The types of the page's data. docs/report.md explains the report, and heat.c writes the rest.

/**
 * @typedef {{rank: ?number, host: ?string, pid: ?number, thread?: number,
 *     thread_name?: ?string}} Place
 */

/**
 * @typedef {object} Balance
 * @property {number} count
 * @property {number} min
 * @property {number} mean
 * @property {number} max
 * @property {?number} imbalance
 * @property {Place} max_in
 */

/**
 * @typedef {object} CallCosts
 * @property {?number} min
 * @property {number} mean
 * @property {?number} max
 * @property {?(?number)[]} trend
 * @property {?number} change
 */

/**
 * @typedef {object} Value
 * @property {?number} inclusive
 * @property {?number} exclusive
 * @property {?number} share
 * @property {boolean} all_threads
 * @property {boolean} partial
 * @property {boolean} lower_bound
 * @property {?Balance} per_thread
 * @property {?Balance} per_process
 * @property {?Balance} outside_mpi
 * @property {?Balance} in_mpi
 * @property {?CallCosts} per_call
 */

/**
 * @typedef {object} Extent
 * @property {number} process_count
 * @property {Ranges} ranks
 * @property {number} [thread_count]
 * @property {Ranges} [threads]
 */

/**
 * @typedef {Extent & {name: string, path: string, depth: number, calls: number,
 *     values: Record<string, Value>, metrics: Record<string, ?number>}} Region
 */

/**
 * @typedef {object} Quantity
 * @property {string} name
 * @property {string} label
 * @property {string} type
 * @property {?string} unit
 * @property {number} coverage
 * @property {"thread" | "process" | "host"} scope
 * @property {"total" | "level"} quantity
 * @property {"integer" | "real"} number
 */

/**
 * @typedef {object} Metric
 * @property {string} name
 * @property {?string} unit
 * @property {string} formula
 * @property {?string} note
 * @property {?string} label
 * @property {?string} unavailable
 * @property {?string} modifiers
 * @property {?string} left_out
 */

/** @typedef {{total: number, outside_regions: ?number, outside_share: ?number}} WholeRun */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {?string} command
 * @property {?string} started
 * @property {string[]} hosts
 * @property {number} process_count
 * @property {Ranges} ranks
 * @property {number} thread_count
 * @property {number} threads_seen
 * @property {boolean} flat
 * @property {boolean} marks_mpi
 * @property {Record<string, ?WholeRun>} whole_run
 * @property {Quantity[]} events
 * @property {Metric[]} metrics
 * @property {Region[]} regions Depth first.
 */

/** @typedef {{jobs: Job[], bad_files: {path: string, problem: string}[]}} JobReport */

/**
 * @typedef {[number, string][][]} HeatValues For each event and region: the number of neighbours of
 *     which only the highest value is kept, which is mostly 1, and the text of a Series.
 */

/**
 * @typedef {object} Heat
 * @property {Place[]} processes In the order of their columns.
 * @property {[number, number, number, ?string][]} teams The threads' columns, in runs of one name:
 *     the process's column, the first thread's number, how many there are, and the name.
 * @property {HeatValues} per_process
 * @property {HeatValues} per_thread
 */

/**
 * @typedef {object} Guide
 * @property {?number} total The whole of which the regions have shares.
 * @property {string[][]} findings A word and a sentence for each.
 * @property {string[][]} footnotes The same.
 */

/**
 * @typedef {object} JobExtras
 * @property {string} lead
 * @property {boolean} by_rank
 * @property {boolean} threaded
 * @property {Guide[]} guides For each event.
 * @property {string[][]} problems A word and a sentence for each.
 * @property {?Heat} heat
 */

/** @typedef {Region & {position: number, parent: ?Branch, children: Branch[]}} Branch */

/** @typedef {"per_process" | "per_thread"} Scope */

/**
 * @typedef {object} Search
 * @property {Set<Branch>} found
 * @property {Set<Branch>} kept Those, and the regions around them.
 * @property {Set<Branch>} folded
 */

/**
 * @typedef {object} View What the reader has chosen to see.
 * @property {Job} job
 * @property {JobExtras} extras
 * @property {Branch[]} branches Depth first.
 * @property {Branch[]} roots
 * @property {Quantity} quantity
 * @property {Scope} scope
 * @property {{order: Order, mostRows: number}} table Without an order, siblings are as first begun.
 * @property {Set<Branch>} folded
 * @property {?Search} search
 * @property {boolean} isList Whether the call paths are listed without their nesting.
 * @property {number} mostHeatRows
 * @property {Partial<Record<Scope, Sight>>} sights
 * @property {?Branch} chosenRegion In the heat map.
 */
