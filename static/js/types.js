/**
 * Shapes shared by the page's modules.
 *
 * @typedef {{name: string, words: string[]}} Pole
 * @typedef {{name: string, a: Pole, b: Pole, source?: string}} Axis
 * @typedef {{name: string, words?: string[]}} ListChoice Without words, a built-in list.
 * @typedef {[number, number]} Range
 * @typedef {{axis: string, ranges: Range[]}} Brush
 * @typedef {Record<string, any>} Json
 *
 * @typedef {object} State The whole view. The URL and a study file hold exactly this.
 * @property {string} view
 * @property {string} model
 * @property {string} metric
 * @property {string} scaling
 * @property {number | "all"} vocabulary
 * @property {number} seed
 * @property {(string | Axis)[]} axes A string names a built-in axis.
 * @property {ListChoice[]} lists
 * @property {Brush[]} brushes
 * @property {string} scope What brushes act on: "lists" or "vocabulary".
 * @property {boolean} robust
 * @property {string[]} flipped
 * @property {string} search
 * @property {string[]} pins
 * @property {string} histogram
 * @property {string} sort
 * @property {boolean} descending
 * @property {number} opacity
 * @property {number} smooth
 * @property {string} evidence The open tab of the Evidence view.
 * @property {Json} intersect From here on: each analysis's own arguments, named as in the library.
 * @property {Json} weat
 * @property {Json} validate
 * @property {Json} trend
 * @property {Json} compare
 * @property {Json} change
 * @property {Json} usage
 * @property {Json} stability
 * @property {Json} evaluate
 * @property {string} trends The open tab of the Trends view.
 *
 * @typedef {{used: string[], missing: string[], merged: string[], respelled: Record<string, string>}} Found
 * @typedef {Found & {name: string, weak: boolean}} FittedPole
 * @typedef {{name: string, a: FittedPole, b: FittedPole, problem: string | null, definition: Axis}} FittedAxis
 *
 * @typedef {object} Population Words with a column of scores per drawn axis.
 * @property {number} size
 * @property {(at: number) => string} word
 * @property {Float32Array[]} columns
 * @property {Uint8Array} [group] Which list each word came from.
 *
 * @typedef {object} Fit How the model sees the chosen axes and lists.
 * @property {State} state
 * @property {string} hash
 * @property {number} words
 * @property {number} inView
 * @property {boolean} english
 * @property {FittedAxis[]} axes
 * @property {Found[]} lists
 *
 * @typedef {object} Scene All that Explore draws.
 * @property {Fit} fit
 * @property {FittedAxis[]} axes Those that can be scored.
 * @property {number} reach The axes run from -reach to reach.
 * @property {Population} vocabulary
 * @property {Population} listed
 *
 * @typedef {object} Selection
 * @property {Scene} scene
 * @property {Population} population
 * @property {Uint32Array} indices
 * @property {number[]} brushed The axes with a brush.
 * @property {boolean} filtered
 * @property {number} expected How many words independent axes would leave.
 */
export {};
