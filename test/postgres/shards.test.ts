import { shardsSuite } from '../store/shards-suite.js';
import { sharedPostgres } from './servers.js';

shardsSuite((await sharedPostgres()).newDatabase);
