process.argv.splice(2, 0, 'audit');
await import('../bin/tercet.js');

export {};
