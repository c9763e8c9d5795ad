// `ruleta-bench/wire`: connections and bytes, for a client of a protocol that is not plain lines.

export { type Claim, Connection } from '../../protocol/connection.js';
export { stalledMs } from '../../protocol/deadlines.js';
export { decode, encode } from '../../protocol/encoding.js';
export {
  carriesStrings,
  type Framing,
  frame,
  preambleOf,
  sniffFraming,
  TERMINATORS,
  Unframer,
} from '../../protocol/framing.js';
export { Avoided, ignoreAvoided } from '../../protocol/journal.js';
export { seededRandom } from '../../protocol/random.js';
export { kindOf } from '../../protocol/situation.js';
export { explainConnectError, isSocketError, type Target } from '../../protocol/target.js';
export type { WireEvent } from '../../protocol/transcript.js';
export { isJavaUtf } from '../engine/fuzz/java-utf.js';
export {
  ACTS,
  byte,
  bytesOf,
  CLIENTS,
  expand,
  fill,
  hasSeam,
  isAct,
  isHangUp,
  LONGEST_MESSAGE,
  lengthOf,
  lineOf,
  SEAMS,
  type Step,
  unpadded,
  writesOf,
} from '../engine/fuzz/script.js';
export { LineClient } from './line-client.js';
