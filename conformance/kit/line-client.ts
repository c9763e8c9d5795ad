export {
  LineClient,
  type LineClientOptions,
  type LineFormat,
  type LineMatch,
  type Missing,
  matches,
  type Received,
} from '../../protocol/line-client.js';
