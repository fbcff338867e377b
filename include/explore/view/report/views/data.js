// The data of the views beyond the slice, and what the page gives them to work with.

/** @import { Dot, KeyRef, Picture, Row, View } from "../data.js" */
/** @import { Panel } from "../panel.js" */

/**
 * @typedef {object} Tour The vertical axis turns from each feature to the next, and from the last to the first.
 * @property {number[]} features
 * @property {number} framesPerLeg
 * @property {Picture[]} frames
 *
 * @typedef {[lower: number[], upper: number[]]} Box
 * @typedef {{to: number[], projected: boolean}} Step
 *
 * @typedef {object} Cube Places are in its window as the unit cube.
 * @property {number[]} features
 * @property {boolean[]} whole
 * @property {Box} window In raw units.
 * @property {number[]} sides In range units.
 * @property {number[][]} facets Two classes, then x, y, z, ..., counter-clockwise from the second one's side.
 * @property {number[]} instance
 * @property {{box: Box, round: boolean} | null} neighbourhood
 * @property {Box | null} anchor
 * @property {Step | null} nearest
 * @property {Step | null} counterfactual
 * @property {string} nearness
 * @property {KeyRef[]} keys
 * @property {string} held
 *
 * @typedef {object} Curve
 * @property {number} feature
 * @property {string} title Of the vertical axis.
 * @property {{name: string, class: number | null}[]} series
 * @property {number[]} at Two that are equal make a jump.
 * @property {number[][]} values For each series, one for each of `at`.
 * @property {"line" | "points" | "categories"} form
 * @property {string[]} names Of the categories whose codes are `at`.
 * @property {number[]} cutoffs
 * @property {[from: number, to: number, predicted: number][]} stretches
 * @property {{at: number, from: number, to: number, text: string}[]} crossings
 * @property {number | null} own The instance's value.
 * @property {number[]} ownValues
 * @property {[number, number]} limits Of the vertical axis.
 * @property {string} held
 *
 * @typedef {object} ImagePanel
 * @property {string} title
 * @property {string} text
 * @property {string} colours Six hexadecimal digits a pixel, row by row.
 * @property {string[]} values
 * @property {{colour: string, text: string}[]} key
 * @typedef {{height: number, width: number, panels: ImagePanel[], held: string}} Image
 *
 * @typedef {{plane?: Picture, tour?: Tour, cube?: Cube, curves?: Curve[], image?: Image}} Views
 *
 * @typedef {object} Context
 * @property {Row} row Live, a new object whenever the instance, the settings or the findings have changed.
 * @property {Record<string, string>} choices Kept in the address: show, along, turn, axes, camera, feature.
 * @property {(changes: Record<string, string | undefined>, isGesture?: boolean) => void} choose
 * @property {Set<string>} hidden Layers.
 * @property {(layer: string) => void} toggle
 * @property {(shows: (layer: string) => boolean, look: (view: View | null) => void) => Panel} makePanel
 * @property {((name: string, parameters: Record<string, unknown>) => Promise<any>) | null} ask Null offline.
 *   The reply is null if a newer question replaced this one, or it failed.
 * @property {Dot | null} pinned
 *
 * @typedef {object} Viewer One view with its controls. It lives until another is chosen.
 * @property {HTMLElement} element
 * @property {(context: Context) => void} show Called on every change.
 * @property {() => void} [leave]
 */

export {};
