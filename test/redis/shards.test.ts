import { shardsSuite } from '../store/shards-suite.js';
import { newRedis } from './servers.js';

shardsSuite(async () => (await newRedis()).url);
