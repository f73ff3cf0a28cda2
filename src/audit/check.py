#!/usr/bin/env python3
"""Checks a tercet site with Python's standard library alone (3.8 or later).

    python3 check.py <folder or address> [--expect HASH] [--json]

It follows tercet's description of its formats, and shares no code with tercet.
Exit codes: 0 passed, 1 failed, 2 the site cannot be read.
"""
import argparse, hashlib, json, math, os, re, statistics, sys, urllib.error, urllib.parse, urllib.request

ANSWERABLE = {'correct_verified', 'correct_unverified', 'refused_answerable', 'wrong'}
UNANSWERABLE = {'correctly_declined', 'invented', 'right_without_tool'}
COUNTS = {'correct': {'correct_verified', 'correct_unverified'}, **{o: {o} for o in ANSWERABLE | UNANSWERABLE}}
INDEPENDENCE = {'text_differs': 'text', 'rows_moved': 'outcome'}
REVIEWED = ['correct', 'refused_answerable', 'wrong', 'correctly_declined', 'invented']
Z95 = 1.959963984540054
MOST_BYTES = 1 << 30
LINE_ENDS = 'its line ends were changed between LF and CRLF; clone with `git clone -c core.autocrlf=false`'
NOT_CHECKED = [
    'Grades and the 13 checks: stored verdicts are taken as they are. `tercet audit` grades every answer again.',
    'Numbers in pages, charts and CSV files, and claims of time, tokens, cost or a kind of study.',
    'A signature, what a timestamp says and who signed it, '
    'and whether the whole history was made anew (unless --expect was given).',
    'That the named model wrote the answers, that no run was kept off the ledger, or that a reference is right.',
    'This file. A checker that came from the publisher is only as honest as the publisher, so read it first.',
]

class Fault(Exception):
    pass

def require(holds, file, what):
    if not holds:
        raise Fault(f'{file}: {what}')

def sha(data):
    return hashlib.sha256(data if isinstance(data, bytes) else data.encode()).hexdigest()

class SameOrigin(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, request, *rest):
        origins = {urllib.parse.urlsplit(url)[:2] for url in (request.full_url, rest[-1])}
        require(len(origins) == 1, request.full_url, 'the host redirects to another origin')
        return super().redirect_request(request, *rest)

class Site:
    def __init__(self, root):
        self.remote = bool(re.match('https?://', root))
        self.root = re.sub(r'/(index\.html)?$', '', root) if self.remote else os.path.realpath(root)
        self.sums, self.tokens = {}, {}

    def fetch(self, path):
        inside = all(re.fullmatch(r'[A-Za-z0-9_.@+-]+', part) and part.strip('.') for part in path.split('/'))
        require(inside, path, 'the path is not inside the site')
        local = os.path.join(self.root, *path.split('/'))
        require(self.remote or os.path.isfile(local) and os.path.realpath(local) == local, path, 'missing, or a link')
        try:
            opener = urllib.request.build_opener(SameOrigin)
            with opener.open(f'{self.root}/{path}', timeout=30) if self.remote else open(local, 'rb') as file:
                data = file.read(MOST_BYTES + 1)
        except urllib.error.HTTPError as error:
            raise error if error.code >= 429 else Fault(f'{path}: missing (the host answered {error.code})')
        if len(data) > MOST_BYTES:
            raise OSError(f'{path} is larger than 1 GB')
        soft = self.remote and not path.endswith('.html') and re.match(rb'(?i)\s*<(!doctype )?html', data)
        require(not soft, path, 'the host answered 200 with an HTML page, so the file is probably missing')
        return data

    def read(self, path):
        require(path in self.sums, path, 'missing from SHA256SUMS')
        data = self.fetch(path)
        if sha(data) != self.sums[path]:
            restored = (sha(re.sub(b'\r?\n', end, data)) for end in (b'\n', b'\r\n'))
            require(self.sums[path] not in restored, path, LINE_ENDS)
        require(sha(data) == self.sums[path], path, f'expected the hash {self.sums[path]}, found {sha(data)}')
        return data

    def lines(self, path):
        *lines, rest = self.read(path).split(b'\n')
        require(not rest, path, 'the last line is cut short')
        return lines

def check_files(site, sums):
    """Hashes every file. Gives release.json and the release hash."""
    require(b'\r\n' not in sums, 'SHA256SUMS', LINE_ENDS)
    for line in re.sub(r'\n\Z', '', sums.decode()).split('\n'):
        found = re.fullmatch(r'([0-9a-f]{64})  (?:\./)?(.+)', line)
        require(found and found[2] not in site.sums, 'SHA256SUMS', f'a bad line: {line[:100]}')
        site.sums[found[2]] = found[1]
    for folder, folders, names in [] if site.remote else os.walk(site.root):
        folders[:] = [name for name in folders if (folder, name) != (site.root, '.git')]
        for name in names + [name for name in folders if os.path.islink(os.path.join(folder, name))]:
            path = os.path.relpath(os.path.join(folder, name), site.root).replace(os.sep, '/')
            require(path in site.sums or path in ('SHA256SUMS', 'SHA256SUMS.sig', '.git'), path, 'an extra file')
    release = json.loads(site.read('release.json'))
    require(release['format'] in (1, 2), 'release.json', 'this checker reads formats 1 and 2')
    cited = site.read('release-hash.txt').strip()
    placeholder = sha('placeholder ' + site.sums['release.json']).encode()
    swap = lambda data, old, new: data.replace(old, new).replace(old[:12], new[:12])
    listing, inputs = '', {}
    for path in sorted(site.sums):
        data = before = site.read(path)
        if path.startswith(('artifacts/', 'source/')):
            inputs[path] = {'sha256': site.sums[path], 'bytes': len(data)}
        elif path.endswith(('.html', '.bib', '.txt')):
            before = swap(data, cited, placeholder)
            require(swap(before, placeholder, cited) == data, path, 'it cites another release')
        listing += f'{sha(before)}  {path}\n'
    for path in sorted({*inputs, *release['inputs']}):
        require(inputs.get(path) == release['inputs'].get(path), path, 'not as release.json lists it')
    require(sha(listing).encode() == cited, 'release-hash.txt', f'the files give another hash, {sha(listing)}')
    return release, sha(listing)

def read_ledger(site, study, first_id):
    """Gives the current method, each arm's latest series, and the runs."""
    path = f'artifacts/{study}/ledger.jsonl'
    method, series, runs, versions, prev = {'arms': []}, {}, {}, set(), None
    grading = lambda m, arm: ([m[key] for key in ('grader', 'edition', 'kind', 'scoring')],
                              {**m['questions'], 'sample': 0}, [a for a in m['arms'] if a['id'] == arm])
    for seq, raw in enumerate(site.lines(path) if path in site.sums else [], 1):
        line, where = json.loads(raw), f'{path}, line {seq}'
        require((line['seq'], line['prev']) == (seq, prev), where, 'the chain is broken')
        prev, kind, arm = sha(raw), line['type'], line.get('arm')
        if kind == 'method':
            old, method, amendment = method, line['method'], line.get('amendment')
            was, arms = ({a['id'] for a in m['arms']} for m in (old, method))
            live = [r for r in runs.values() if r['assessed'] and r['series'] == series[r['arm']]['series']]
            stale = {r['run'] for r in live if r['arm'] in arms
                     and grading(r['assessed'][-1]['method'], r['arm']) != grading(method, r['arm'])}
            measured = {r['arm'] for r in live} & was
            pairs = [{tuple(p) for p in m.get('comparisons', []) if set(p) <= measured} for m in (old, method)]
            dropped = [e for e in old.get('expectations', []) if e not in method['expectations']]
            withdrawn = any(e['arm'] in measured for e in dropped)
            changed = stale or measured and was - arms or pairs[0] != pairs[1] or withdrawn
            if line['format'] > 1 and any(r['assessed'] for r in runs.values()):
                rules = lambda m: (
                    grading(m, None)[0],
                    [m['questions'].get(key) for key in ('groupBy', 'clusterBy', 'unanswerableWhen')],
                    {a['id']: a for a in m['arms'] if a['id'] in was},
                    {tuple(p) for p in m['comparisons'] if set(p) <= was})
                changed = changed or rules(old) != rules(method) or bool(dropped)
            regraded = amendment['regraded'] if amendment else []
            require(line['study'] == first_id, where, "it is another study's")
            require(method['version'] not in versions if amendment else not changed,
                    where, 'an undisclosed change of method')
            require(sorted(e['run'] for e in regraded) == sorted(stale),
                    where, 'it regrades other runs than it affects')
            versions.add(method['version'])
            for entry in regraded:
                runs[entry['run']]['assessed'].append(
                    {**entry, 'seq': seq, 'method': method, 'folder': f"amendments/{seq}/{entry['run']}"})
        elif kind == 'series':
            require(line['series'] == series.get(arm, {'series': 0})['series'] + 1, where, 'a series is missing')
            series[arm] = line
        elif kind == 'start':
            require(line['run'] == f"{arm}-{1 + sum(r['arm'] == arm for r in runs.values())}",
                    where, 'a run is missing')
            require(all(line[key] == series[arm][key] for key in ('series', 'settings'))
                    and any(a['id'] == arm for a in method['arms']), where, 'the run is of no current series')
            runs[line['run']] = {**line, 'start': prev, 'assessed': [], 'waived': set(), 'pauses': []}
        elif kind in ('pause', 'loss', 'seal') and runs[line['run']].get('loss'):
            raise Fault(f'{where}: the run goes on after it lost answers')
        elif kind == 'pause':
            require(line['format'] == 1 or 'sha256' in line, where, 'the pause has no hash of its answers')
            runs[line['run']]['pauses'].append(line)
        elif kind == 'loss':
            require(not runs[line['run']]['assessed'], where, 'the run goes on after its seal')
            runs[line['run']]['loss'] = line
        elif kind == 'seal':
            require(not runs[line['run']]['assessed'], where, 'the run is sealed twice')
            runs[line['run']]['assessed'].append({**line, 'method': method, 'folder': line['run']})
        elif kind == 'waiver':
            for run in line['runs']:
                runs[run]['waived'].update(line['checks'])
        elif kind == 'timestamp':
            site.tokens[f'artifacts/{study}/timestamps/{seq - 1}.tsr'] = line['token']['sha256']
    return method, series, list(runs.values())

def published_runs(runs, standing):
    """The clean runs of each series that passes, by arm and series."""
    having = lambda run, status: {c['id'] for c in run['assessed'][-1]['checks'] if c['status'] == status}
    clean = {}
    for run in runs:
        if run['assessed'] and not having(run, 'failed'):
            clean.setdefault((run['arm'], run['series']), []).append(run)
    return {key: some for key, some in clean.items()
            if len(some) >= 3 and not standing['differs'] and not standing.get('withdrawn')
            and all(r['run'] not in standing['damaged'] and having(r, 'unsupported') <= r['waived'] for r in some)}

def rows_of(site, study, path):
    return [json.loads(line) for line in site.lines(f'artifacts/{study}/{path}')]

def questions_of(site, study, method):
    path = f"questions/{method['questions']['commitments']['sha256'][:12]}.commitments.jsonl"
    return [question for question in rows_of(site, study, path) if not question.get('excluded')]

def check_pauses(site, study, run, rows):
    """A run holds all that its pauses recorded. Where its rows are private, only their number can be seen."""
    path, counts = f"artifacts/{study['id']}/{run['run']}/responses.jsonl", [p['answered'] for p in run['pauses']]
    if study['publish'] == 'text':
        heads, may_be_bare = [sha(run['run'])], run['format'] == 1
        for number, line in enumerate(site.lines(path), 1):
            ending = re.fullmatch(rb',"chain":"([0-9a-f]{64})"}', line[-76:])
            heads.append(sha(heads[-1].encode() + (line[:-76] if ending else line)))
            may_be_bare = may_be_bare and not ending
            require(ending[1].decode() == heads[-1] if ending else may_be_bare,
                    path, f'the chain of rows breaks at line {number}')
        rows = len(heads) - 1
        for pause in (p for p in run['pauses'] if 'sha256' in p and p['answered'] <= rows):
            require(heads[pause['answered']] == pause['sha256'],
                    path, f"not the rows that line {pause['seq']} of the ledger recorded")
    require(counts + [rows] == sorted(counts + [rows]), path, 'the run lost answers that a pause recorded')

def check_seals(site, study, runs):
    """The site has the files that the ledger and the manifests seal, and no others. Gives their paths."""
    base, sealed = f"artifacts/{study['id']}/", set()
    for run in runs:
        path, seal = f"{base}{run['run']}/manifest.json", run['assessed'][0]
        manifest = json.loads(site.read(path))
        require(all(manifest[key] == run[key] for key in ('run', 'arm', 'series', 'settings', 'start')),
                path, 'not as the ledger says')
        sealed.add((path, seal['sha256']))
        if seal['format'] > 1:
            check_pauses(site, study, run, manifest['rows'])
        for one in run['assessed']:
            sealed |= {(f"{base}{one['folder']}/{name}", d['sha256'])
                       for name, d in one.get('files', manifest['files']).items()}
            for key, ending in ('text', 'jsonl'), ('commitments', 'commitments.jsonl'):
                digest = one['method']['questions'][key]['sha256']
                sealed.add((f'{base}questions/{digest[:12]}.{ending}', digest))
    for line in (line for line in rows_of(site, study['id'], 'ledger.jsonl') if 'notes' in line) if runs else []:
        sealed.add((f"{base}reviews/{line['seq']}/notes.jsonl", line['notes']['sha256']))
    public = ('/manifest.json', '/outcomes.jsonl', '.commitments.jsonl')
    sealed = {(path, digest) for path, digest in sealed if study['publish'] == 'text' or path.endswith(public)}
    for path, digest in sorted(sealed):
        require(site.sums.get(path) == digest, path, f'sealed as {digest}, found {site.sums.get(path)}')
    return {base + 'ledger.jsonl', *(path for path, _ in sealed)}

def wilson(p, n, z=Z95):
    half = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return [(p + z * z / (2 * n) + sign * half) / (1 + z * z / n) for sign in (-1, 1)]

def rate(questions, runs, counts):
    """Gives the claim's values, and what a difference needs besides."""
    units = {}
    for question in questions:
        units.setdefault(question.get('cluster', question['key']), []).append(question['key'])
    x = [[sum(rows[key]['outcome'] in counts for key in keys) for rows in runs.values()] for keys in units.values()]
    Q, R, size, totals = len(x), len(runs), len(questions), [sum(run) for run in zip(*x)]
    of, p = R * size, sum(totals) / (R * size)
    e = [[(one - p * len(keys)) * Q * R / of for one in unit] for unit, keys in zip(x, units.values())]
    a, b = [sum(unit) / R for unit in e], [sum(run) / Q for run in zip(*e)]
    var = lambda centred: sum(one * one for one in centred) / max(1, len(centred) - 1)
    mse = sum((e[u][r] - a[u] - b[r]) ** 2 for u in range(Q) for r in range(R)) / ((Q - 1) * (R - 1)) if Q > 1 else 0
    v_run = max(0, var(b) - mse / Q) / R
    v = var(a) / Q + v_run
    n = Q if p in (0, 1) or v < 1e-15 or Q == 1 else min(of, p * (1 - p) / v)
    lower, upper = wilson(p, n)
    return dict(count=sum(totals), of=of, mean=p, min=min(totals) / size, max=max(totals) / size, nEff=n,
                floor=(max(totals) - min(totals)) / size, lower=lower, upper=upper, questions=size,
                clusters=Q if 'cluster' in questions[0] else None,
                runs=[dict(id=run, count=count, of=size) for run, count in zip(runs, totals)]), a, v_run, questions

def paired(first, second, k):
    """The centre, the variance and the z of a paired difference."""
    (A, a, v_a, _), (B, b, v_b, _) = first, second
    mean, n = A['mean'] - B['mean'], len(a) + 2
    m = mean * len(a) / n
    v = ((sum((mean + x - y) ** 2 for x, y in zip(a, b)) + 2) / n - m * m) / n + v_a + v_b
    return m, v, statistics.NormalDist().inv_cdf(1 - 0.025 / k)

def gap(A, B, lower, upper):
    mean, floor = A['mean'] - B['mean'], max(A['floor'], B['floor'])
    real = abs(mean) > floor + 1e-12 and (lower > 0 or upper < 0)
    return dict(mean=mean, lower=max(-1.0, lower), upper=min(1.0, upper), floor=floor, rows=mean * A['questions'],
                verdict='real' if real else 'within-noise', runs=A['runs'] + B['runs'],
                questions=A['questions'], clusters=A['clusters'])

def difference(first, second, k):
    m, v, z = paired(first, second, k)
    return gap(first[0], second[0], m - z * math.sqrt(v), m + z * math.sqrt(v))

def stratum(outcome, label=None):
    """An outcome less its tracing; or, with a label, what it would be with that label as the verdict."""
    if not label:
        return 'correct' if outcome in COUNTS['correct'] else outcome
    if outcome in ANSWERABLE:
        return {'correct': 'correct', 'declined': 'refused_answerable'}.get(label, 'wrong')
    return {'correct': 'right_without_tool', 'declined': 'correctly_declined'}.get(label, 'invented')

def read_votes(ledger):
    """The labels that count for each drawn item: its people's latest, or else its models'."""
    given = {}
    for line in ledger:
        for row in (row for arm in line['arms'] for row in arm['rows']) if line['type'] == 'draw' else []:
            given.setdefault(row['item'], {'person': {}, 'model': {}})
        for item, label in line.get('labels', {}).items():
            require(item in given, f"line {line['seq']} of the ledger", 'it labels an item that was never drawn')
            given[item][line['kind']][line['by']] = label
    return {item: list((votes['person'] or votes['model']).values()) for item, votes in given.items()}

def follow_series(site, study, runs, published, draws, votes):
    """Draws one series' samples again. Gives its rounds, and whether the last one still stands."""
    def clean_at(seq):
        graded = [(run, [one for one in run['assessed'] if one['seq'] <= seq][-1:]) for run in runs]
        return [(run, one[0]) for run, one in graded if one and all(c['status'] != 'failed' for c in one[0]['checks'])]

    def basis_at(seq, only=None):
        clean = [(run['run'], one) for run, one in clean_at(seq) if only is None or run['run'] in only]
        if not clean or any(run not in published for run, _ in clean):
            return None
        rows = {run: {row['key']: row for row in rows_of(site, study, one['folder'] + '/outcomes.jsonl')
                      if row['outcome']} for run, one in clean}
        sides = {key: row['outcome'] in ANSWERABLE for key, row in rows[clean[0][0]].items()}
        method = clean[0][1]['method']
        return dict(rows=rows, sides=sides, method=method, same=(list(rows), sides, method['questions']['text']))

    def goes_on(seq):
        before = rounds and rounds[-1]['basis']
        now = before and basis_at(seq, before['rows'])
        return bool(now) and now['same'] == before['same']

    rounds, drawn = [], set()
    moments = sorted(one['seq'] for run in runs for one in run['assessed'])
    for seq, size, listed in draws:
        where = f'artifacts/{study}/ledger.jsonl, line {seq}'
        require(len(clean_at(seq)) >= 3, where, 'the draw is of an arm without three clean runs')
        first = next(clean for clean in map(clean_at, moments) if len(clean) >= 3)[:3]
        seed = sha(' '.join(run['assessed'][0]['sha256'] for run, _ in first))
        if not goes_on(seq):
            rounds.append(dict(basis=basis_at(seq), spent=set(drawn), sample=[]))
        drawn |= {row['key'] for row in listed}
        latest, basis = rounds[-1], rounds[-1]['basis']
        if not basis:
            continue
        order = sorted(basis['sides'], key=lambda key: (key in latest['spent'], sha(f'{seed} {key}')))
        keys = [key for side in (True, False) for key in [k for k in order if basis['sides'][k] == side][:size]]
        picks = [(key, min(basis['rows'], key=lambda run: sha(f'{seed} {key} {run}'))) for key in keys]
        require(picks == [(row['key'], row['run']) for row in listed], where, 'not the sample that the runs give')
        sample = [dict(row, outcome=basis['rows'][row['run']][row['key']]['outcome'], votes=votes[row['item']],
                       labels=statistics.multimode(votes[row['item']])) for row in listed]
        if all(len(row['labels']) == 1 for row in sample) and len(sample) >= len(latest['sample']):
            latest.update(sample=sample, seq=seq)
    return rounds, goes_on(math.inf)

def open_ends(strata, z):
    """The squares of how far the labels leave a reviewed rate open, below and above."""
    total, below, above = sum(rows for rows, _, _ in strata.values()), 0, 0
    for rows, reviewed, share in strata.values():
        lower, upper = wilson(share, reviewed, z) if reviewed else (0, 1)
        weight = (rows / total) ** 2 * (1 - reviewed / rows)
        below, above = below + weight * (share - lower) ** 2, above + weight * (upper - share) ** 2
    return below, above

def reviewed_rate(questions, runs, sample, metric):
    """Gives the claim's values, its strata, and the grader's own rate."""
    twin = rate(questions, runs, COUNTS[metric])
    verdicts = {run: [stratum(rows[q['key']]['outcome']) for q in questions] for run, rows in runs.items()}
    strata = {}
    for verdict in {one for some in verdicts.values() for one in some}:
        held = [stratum(row['outcome'], row['labels'][0]) == metric
                for row in sample if stratum(row['outcome']) == verdict]
        share = sum(held) / len(held) if held else float(verdict == metric)
        strata[verdict] = sum(some.count(verdict) for some in verdicts.values()), len(held), share
    means = {run: math.fsum(strata[one][2] for one in some) / len(some) for run, some in verdicts.items()}
    mean, least, most = sum(means.values()) / len(means), min(means.values()), max(means.values())
    (L, U), (below, above) = wilson(mean, twin[0]['nEff']), open_ends(strata, Z95)
    return dict(mean=mean, min=least, max=most, floor=most - least,
                lower=max(0.0, mean - math.sqrt((mean - L) ** 2 + below)),
                upper=min(1.0, mean + math.sqrt((U - mean) ** 2 + above)),
                runs=[dict(id=run, mean=own) for run, own in means.items()],
                **{part: twin[0][part] for part in ('nEff', 'questions', 'clusters')}), strata, twin

def agreement(held):
    lower, upper = wilson(sum(held) / len(held), len(held))
    return dict(count=sum(held), of=len(held), mean=sum(held) / len(held), lower=lower, upper=upper)

def review_claims(site, study, method, runs, published, passing):
    """The reviewed rates, their differences and the agreements, by (arm, against, metric, group)."""
    ledger, draws, claims, current = rows_of(site, study, 'ledger.jsonl'), {}, {}, {}
    votes = read_votes(ledger)
    for line in (line for line in ledger if line['type'] == 'draw'):
        for one in line['arms']:
            draws.setdefault((one['arm'], one['series']), []).append((line['seq'], line['size'], one['rows']))
    for (arm, series), own in draws.items():
        of_series = [run for run in runs if (run['arm'], run['series']) == (arm, series)]
        rounds, stands = follow_series(site, study, of_series, published, own, votes)
        for one in (one for one in rounds if one['sample'] and arm in passing):
            basis, sample = one['basis'], one['sample']
            today = stands and one is rounds[-1] and passing[arm][0]['series'] == series
            questions = questions_of(site, study, method if today else basis['method'])
            for metric in REVIEWED:
                some = [q for q in questions if basis['sides'][q['key']] == (COUNTS[metric] <= ANSWERABLE)]
                if some:
                    found = reviewed_rate(some, basis['rows'], sample, metric)
                    claims[arm, None, f'reviewed_{metric}' + ('' if today else f"_draw_{one['seq']}"), None] = found[0]
                    current.update({(arm, metric): found} if today else {})
            shares = dict(
                grader_agrees=[stratum(row['outcome'], row['labels'][0]) == stratum(row['outcome']) for row in sample],
                reviewers_agree=[len(set(row['votes'])) == 1 for row in sample if len(row['votes']) > 1])
            claims.update({(arm, None, name, None): agreement(held) for name, held in shares.items() if held and today})
    for (a, b), metric in ((pair, metric) for pair in method['comparisons'] for metric in REVIEWED):
        if (a, metric) in current and (b, metric) in current:
            (A, strata_a, twin_a), (B, strata_b, twin_b) = current[a, metric], current[b, metric]
            if twin_a[3] == twin_b[3]:
                _, v, z = paired(twin_a, twin_b, len(method['comparisons']))
                (below_a, above_a), (below_b, above_b) = open_ends(strata_a, z), open_ends(strata_b, z)
                mean = A['mean'] - B['mean']
                claims[a, b, f'reviewed_{metric}', None] = gap(A, B, mean - math.sqrt(z * z * v + below_a + above_b),
                                                               mean + math.sqrt(z * z * v + above_a + below_b))
    return claims

def alike(ours, theirs):
    if isinstance(ours, float):
        return isinstance(theirs, (int, float)) and abs(ours - theirs) <= 1e-9 * max(1, abs(ours))
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(alike, ours, theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(alike(value, theirs[key]) for key, value in ours.items())
    return ours == theirs

def claims_of(site, study, method, passing, every):
    """The outcome rates, their differences and independence, by (arm, against, metric, group)."""
    questions = questions_of(site, study, method)
    groups = {None: questions}
    for question in (q for q in questions if 'group' in q):
        groups.setdefault(question['group'], []).append(question)
    claims, rates = {}, {}
    for arm, clean in passing.items():
        runs = {}
        for run in clean:
            path = run['assessed'][-1]['folder'] + '/outcomes.jsonl'
            rows = [row for row in rows_of(site, study, path) if row['outcome']]
            require(sorted(row['key'] for row in rows) == sorted(q['key'] for q in questions),
                    path, 'not one outcome for each question')
            runs[run['run']] = {row['key']: row for row in rows}
        first = runs[clean[0]['run']]
        for metric, counts in COUNTS.items():
            answerable = counts <= ANSWERABLE
            withheld = answerable and metric != 'refused_answerable' and not every
            for group, some in groups.items():
                some = [q for q in some if (first[q['key']]['outcome'] in ANSWERABLE) == answerable]
                if some and not withheld and (metric != 'right_without_tool' or method['kind'] == 'ceiling'):
                    rates[arm, metric, group] = rate(some, runs, counts)
                    claims[arm, None, metric, group] = rates[arm, metric, group][0]
        for metric, key in INDEPENDENCE.items():
            count = sum(len({rows[q['key']][key] for rows in runs.values()}) > 1 for q in questions)
            claims[arm, None, metric, None] = dict(count=count, of=len(questions), mean=count / len(questions))
    for a, b in method['comparisons'] if every else []:
        for (arm, metric, group), one in rates.items():
            other = rates.get((b, metric, group))
            if arm == a and other and one[3] == other[3]:
                claims[a, b, metric, group] = difference(one, other, len(method['comparisons']))
    return claims

def is_recomputed(metric):
    return metric in {*COUNTS, *INDEPENDENCE, 'grader_agrees', 'reviewers_agree'} or metric.startswith('reviewed_')

def check(site, sums, expect):
    release, found = check_files(site, sums)
    require(found.startswith(expect.lower()), 'release-hash.txt', f'expected the release {expect}, found {found}')
    stored = [((study['id'], c['arm'], c.get('against'), c['metric'], c.get('group')), c)
              for study in json.loads(site.read('claims.json'))['studies'] for c in study['claims']]
    ours, sealed, checked = {}, set(), {}
    for study in release['studies']:
        method, series, runs = read_ledger(site, study['id'], study.get('formerly', study['id']))
        published, pending = published_runs(runs, study['standing']), study['standing']['pending']
        sealed |= check_seals(site, study, sum(published.values(), []))
        arms = {arm['id'] for arm in method['arms']} | set(pending)
        passing = {arm: some for (arm, number), some in published.items()
                   if arm in arms and arm not in pending and number == series[arm]['series']}
        ids = {run['run'] for some in published.values() for run in some}
        reviewed = review_claims(site, study['id'], method, runs, ids, passing) if passing else {}
        lacking = study['standing'].get('requireReview') and any(
            (arm, None, 'grader_agrees', None) not in reviewed for arm in arms)
        every = len(passing) == len(arms) and not lacking
        claims = claims_of(site, study['id'], method, passing, every) if passing else {}
        claims.update({key: values for key, values in reviewed.items()
                       if every or not (key[1] or re.match(r'reviewed_(correct|wrong)($|_draw)', key[2]))})
        ours.update({(study['id'], *key): values for key, values in claims.items()})
    for path, digest in site.tokens.items():
        require(site.sums.get(path) == digest, path, 'not the token that the ledger names')
    for path in site.sums:
        require(path in sealed or path in site.tokens or not path.startswith('artifacts/'),
                path, 'the gate does not publish this file')
    for key, claim in (pair for pair in stored if is_recomputed(pair[1]['metric'])):
        name = f"{key[0]}/{claim['id']}"
        require(key in ours, 'claims.json', f'{name} is no claim that the gate publishes')
        checked[name] = ours.pop(key)
        for part, value in checked[name].items():
            same = alike(value, claim.get(part))
            require(same, 'claims.json', f'the {part} of {name}: expected {value}, found {claim.get(part)}')
    require(not ours, 'claims.json', f'it leaves out {len(ours)} claims, such as {next(iter(ours), None)}')
    return dict(ok=True, release=found, files=len(site.sums), claims=checked, otherClaims=len(stored) - len(checked))

def main():
    parser = argparse.ArgumentParser(description=__doc__.split('\n')[0])
    parser.add_argument('site', nargs='?', default=os.path.dirname(os.path.abspath(__file__)),
                        help='a folder or an address')
    parser.add_argument('--expect', metavar='HASH', help='the release hash that the site must have')
    parser.add_argument('--json', action='store_true', help='print the result as JSON')
    options = parser.parse_args()
    if options.expect is not None and not re.fullmatch('[0-9a-fA-F]{12,64}', options.expect):
        parser.error('--expect takes 12 to 64 hexadecimal digits')
    site, sums = Site(options.site), None
    try:
        sums = site.fetch('SHA256SUMS')
        result = check(site, sums, options.expect or '')
    except (Fault, OSError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        fault = ascii(str(error) if isinstance(error, (Fault, OSError))
                      else f'a file is not in its format: {error!r}')[1:-1]
        if sums is None or isinstance(error, OSError):
            parser.exit(2, f'error: no site could be read at {options.site} ({fault})\n')
        result = dict(ok=False, fault=fault)
    unlisted = ['Files that SHA256SUMS does not list: an address cannot reveal them.'] * site.remote
    result['notChecked'] = unlisted + NOT_CHECKED
    verdict = f"FAILED. {result.get('fault')}" if not result['ok'] else (
        f"Passed: {result['files']} files hashed, "
        f"and {len(result['claims'])} claims recomputed from the stored verdicts"
        f" ({result['otherClaims']} others were not).\nRelease hash: {result['release']}")
    print(json.dumps(result) if options.json
          else '\n  - '.join(['Not checked', *result['notChecked']]) + '\n\n' + verdict)
    return 0 if result['ok'] else 1

if __name__ == '__main__':
    sys.exit(main())
