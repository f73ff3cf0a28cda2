process.argv.splice(2, 0, 'run');
await import('../bin/tercet.js');

export {};
