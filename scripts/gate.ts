process.argv.splice(2, 0, 'gate');
await import('../bin/tercet.js');

export {};
