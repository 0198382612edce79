// The types of a roofline. docs/roofline.md explains its keys.

/**
 * @typedef {object} Ceilings
 * @property {number} threads
 * @property {?string} measured
 * @property {boolean} disturbed
 * @property {{precision: string, width: string, per_second: number}[]} flops
 * @property {{level: string, bytes_per_second: number}[]} bandwidths
 */

/**
 * @typedef {object} Traffic
 * @property {string} level
 * @property {?number} bytes
 * @property {?number} bytes_per_second
 * @property {?number} intensity
 * @property {?number} share_of_ceiling
 */

/**
 * @typedef {object} Kernel
 * @property {string} name
 * @property {?string} path
 * @property {?string} file
 * @property {?number} line
 * @property {?string} bound
 * @property {string} verdict
 * @property {?number} seconds
 * @property {?number} share
 * @property {number} threads
 * @property {string} precision
 * @property {?number} flops
 * @property {?Flops} flops_by_width
 * @property {?number} flops_per_second
 * @property {?number} intensity
 * @property {?number} attainable_flops_per_second
 * @property {?number} share_of_bound
 * @property {Traffic[]} traffic
 */

/**
 * @typedef {object} Roofline
 * @property {string[]} command
 * @property {?string} host
 * @property {?string} started
 * @property {Record<"time" | "flops" | "bytes", ?string>} labels
 * @property {string[]} warnings
 * @property {Ceilings[]} ceilings
 * @property {Kernel[]} kernels Most costly first.
 * @property {{name: string, path: ?string, share: ?number, cause: string}[]} unjudged
 */

/**
 * @typedef {object} RooflineView What the reader has chosen to see.
 * @property {Roofline} roofline
 * @property {Ceilings | undefined} ceilings
 * @property {Kernel[]} listed The most costly ones.
 * @property {?Kernel} chosen
 * @property {Record<"controls" | "plot" | "verdicts", HTMLElement>} parts
 */

/** @typedef {{x: number, y: number}} Spot In the plot's pixels. */

/**
 * @typedef {object} Axis A logarithmic one.
 * @property {number} least
 * @property {number} most
 * @property {number} from The pixel of the least value.
 * @property {number} to
 */

/**
 * @typedef {object} Plot
 * @property {SVGSVGElement} svg
 * @property {Axis} across Flops per byte.
 * @property {Axis} up Flops per second.
 * @property {Box[]} taken What no label may cover.
 * @property {Box[]} lines What a label had better not cross.
 */
