process.argv.splice(2, 0, 'publish');
await import('../bin/tercet.js');

export {};
