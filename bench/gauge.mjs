// Loaded ahead of a program under measure, to tell the benchmark what that process has used.
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpuMs: (user + system) / 1000, megabytes: process.memoryUsage.rss() / 1e6 });
});
process.on('disconnect', () => process.exit());
process.channel.unref();
