#!/usr/bin/env python3
"""Checks a tercet site with Python's standard library alone (3.8 or later).

    python3 check.py <folder or address> [--expect HASH] [--json]

It follows tercet's description of its formats, and shares no code with tercet.
Exit codes: 0 passed, 1 failed, 2 the site cannot be read.
"""
import argparse, gzip, hashlib, io, itertools, json, math, os, re, statistics, sys, zlib
import urllib.error, urllib.parse, urllib.request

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
    'Scores, any_of_k and all_of_k, and every claim of a study that has no grader or allows unusable rows.',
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

    def parts(self, path):
        """The files that hold a sealed file's bytes, in order."""
        found = []
        while path.endswith('.jsonl'):
            plain = f'{path[:-6]}.{len(found) + 1:03}.jsonl'
            part = next((one for one in (plain + '.gz', plain) if one in self.sums), None)
            if not part:
                break
            found.append(part)
        return found + [path] * (path in self.sums or not found)

    def whole(self, path):
        data = bytearray()
        for part in self.parts(path):
            stored = self.read(part)
            try:
                data += gzip.open(io.BytesIO(stored)).read(MOST_BYTES + 1) if part.endswith('.gz') else stored
            except (OSError, EOFError, zlib.error):
                raise Fault(f'{part}: it cannot be decompressed')
            if len(data) > MOST_BYTES:
                raise OSError(f'{path} is larger than 1 GB')
        return bytes(data)

    def lines(self, path):
        *lines, rest = self.whole(path).split(b'\n')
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

FREE = ('version', 'arms', 'comparisons', 'expectations')

def rules_of(method):
    """All that decides a grade, beside the questions and an arm's limits."""
    grouping = [method['questions'].get(key) for key in ('groupBy', 'clusterBy', 'unanswerableWhen')]
    return grouping + [method.get(key) for key in ('grader', 'edition', 'kind', 'scoring', 'scorers', 'allowUnusable')]

def limits_of(method, arm):
    return [one for one in method['arms'] if one['id'] == arm]

def having(checks, status):
    return {check['id'] for check in checks if check['status'] == status}

def is_clean(run):
    return bool(run['assessed']) and not having(run['assessed'][-1]['checks'], 'failed')

def is_open(run):
    return not run['assessed'] and 'loss' not in run

class Branch:
    """What a line of the ledger and its ancestors say. `past` has those lines by their hashes, in order."""
    def __init__(self):
        self.method, self.past, self.runs = {'arms': []}, {}, {}
        self.steps = {}  # Each arm's `series` and `carry` lines.

    def copy(self):
        other = Branch()
        other.method, other.past = self.method, dict(self.past)
        other.steps = {arm: list(lines) for arm, lines in self.steps.items()}
        other.runs = {id: {**run, 'assessed': list(run['assessed']), 'pauses': list(run['pauses'])}
                      for id, run in self.runs.items()}
        return other

    def latest(self, arm):
        return ([{'series': 0}] + [line for line in self.steps.get(arm, []) if line['type'] == 'series'])[-1]

    def of_series(self, arm, series):
        return [run for run in self.runs.values() if (run['arm'], run['series']) == (arm, series)]

    def carries(self, arm, series):
        return any((line['type'], line['series']) == ('carry', series) for line in self.steps.get(arm, []))

    def uncarried(self, arm, series, counts=is_clean):
        taken = {run.get('carries', {}).get('run') for run in self.of_series(arm, series) if counts(run)}
        return [run for run in self.of_series(arm, series - 1)
                if self.carries(arm, series) and is_clean(run) and run['run'] not in taken]

    def earlier(self, method):
        """The superseded runs that an amendment regrades, each with the method that its series last had."""
        found = {}
        for arm in (one['id'] for one in method['arms'] if method['edition'] > 1):
            carried_on = True
            for series in range(self.latest(arm)['series'] - 1, 0, -1):
                carried_on = carried_on and self.carries(arm, series + 1)
                runs = [run for run in self.of_series(arm, series) if run['assessed']]
                passed = sum(any(not having(one['checks'], 'failed') for one in run['assessed']) for run in runs) >= 3
                if runs and (passed or self.carries(arm, series + 1)):
                    own = max((run['assessed'][-1] for run in runs), key=lambda one: one['seq'])['method']
                    limits = limits_of(method if carried_on else own, arm)
                    if (self.method['questions']['commitments'] != method['questions']['commitments']
                            or (rules_of(own), limits_of(own, arm)) != (rules_of(method), limits)
                            or any(run.get('behind') for run in runs)):
                        found.update({run['run']: (own, limits) for run in runs})
        return found

    def amend(self, line, where):
        old, method, amendment = self.method, line['method'], line.get('amendment', {})
        was, arms = ({one['id'] for one in m['arms']} for m in (old, method))
        grading = lambda m, arm: (rules_of(m), {**m['questions'], 'sample': 0}, limits_of(m, arm))
        sealed = [run for run in self.runs.values() if run['assessed']]
        live = [run for run in sealed if run['series'] == self.latest(run['arm'])['series']]
        stale = {run['run'] for run in live if run['arm'] in arms
                 and grading(run['assessed'][-1]['method'], run['arm']) != grading(method, run['arm'])}
        strict = line['format'] > 1 and bool(sealed)
        measured = was if strict else {run['arm'] for run in live} & was
        pairs = [{tuple(p) for p in m.get('comparisons', []) if set(p) <= measured} for m in (old, method)]
        withdrawn = any(e['arm'] in measured and e not in method['expectations'] for e in old.get('expectations', []))
        rules = lambda m: (rules_of(m), m.get('ranking'), [limits_of(m, arm) for arm in sorted(was)])
        changed = (stale or measured and was - arms or pairs[0] != pairs[1] or withdrawn
                   or strict and rules(old) != rules(method))
        used = any(one['type'] == 'method' and one['method']['version'] == method['version']
                   for one in self.past.values())
        require(not used if amendment else not changed, where, 'an undisclosed change of method')
        earlier, damaged = self.earlier(method) if amendment else {}, amendment.get('damaged', [])
        regraded = amendment.get('regraded', [])
        require(sorted([e['run'] for e in regraded] + damaged) == sorted([*stale, *earlier])
                and set(damaged) <= set(earlier), where, 'it regrades other runs than it affects')
        for run in earlier:
            self.runs[run]['behind'] = run in damaged
        for entry in regraded:
            one = {**entry, 'seq': line['seq'], 'method': method, 'folder': f"amendments/{line['seq']}/{entry['run']}"}
            if entry['run'] in earlier:
                own, limits = earlier[entry['run']]
                questions = {**method['questions'], 'count': own['questions']['count'], **entry['questions']}
                one.update(method={**method, 'questions': questions, 'arms': limits}, basis=[own, method])
            self.runs[entry['run']]['assessed'].append(one)
        self.method = method

    def join(self, other, method, where):
        """Each arm is as the one branch has it that went on with it, and the method has what either added."""
        sides = [(self.copy(), other), (other, self.copy())]
        own = [[line for digest, line in a.past.items() if digest not in b.past] for a, b in sides]
        require(all(own), where, 'it merges what are not two branches')
        base = [line['method'] for digest, line in self.past.items() if digest in other.past and 'method' in line][-1]
        ours, theirs = self.method, other.method
        require((rules_of(ours), ours.get('ranking')) == (rules_of(theirs), theirs.get('ranking')),
                where, 'the branches differ in their method')
        both = lambda key: ([x for x in ours[key] if x in theirs[key] or x not in base[key]]
                            + [x for x in theirs[key] if x not in ours[key] and x not in base[key]])
        self.method = {**ours, **{key: both(key) for key in FREE[1:]}}
        def use(side, arm):
            branch = sides[side][0]
            mine = lambda entry: branch.runs.get(entry.get('run'), {}).get('arm') == arm
            steps = [line.get('settings') for line in branch.steps.get(arm, [])]
            drew = any(one['arm'] == arm for line in own[side] for one in line.get('arms', []))
            graded = any(mine(e) for line in own[side] for e in line.get('amendment', {}).get('regraded', []))
            return any(map(mine, own[side])), len(steps), drew, graded, -side, steps, branch
        self.runs, self.past = {}, {**self.past, **other.past}
        for arm in {*self.steps, *other.steps}:
            (ran, count, drew, graded, _, steps, loser), won = sorted(use(side, arm) for side in (0, 1))
            owner = won[-1]
            removed = limits_of(owner.method, arm) and won[0] and not limits_of(method, arm)
            require(not ran and steps == won[5][:count] and not removed and not (drew and (graded or won[0] or won[3])),
                    where, f'the branches took {arm} two ways')
            self.steps[arm] = list(owner.steps[arm])
            for id, run in owner.copy().runs.items():
                if run['arm'] == arm:
                    self.runs[id] = {**run, 'waived': run['waived'] | loser.runs.get(id, run)['waived']}

    def replay(self, line, digest, where):
        kind, arm, run = line['type'], line.get('arm'), self.runs.get(line.get('run'))
        if kind == 'method':
            self.amend(line, where)
        elif kind == 'series':
            require(line['series'] == self.latest(arm)['series'] + 1, where, 'a series is missing')
            self.steps.setdefault(arm, []).append(line)
        elif kind == 'carry':
            series = line['series']
            require(self.method['edition'] > 1 and series == self.latest(arm)['series'] > 1
                    and not any(run['assessed'] for run in self.of_series(arm, series))
                    and not any(map(is_open, self.of_series(arm, series - 1))) and not self.uncarried(arm, series - 1),
                    where, 'these answers cannot be carried')
            self.steps[arm].append(line)
        elif kind == 'start':
            require(line['run'] == f"{arm}-{1 + sum(r['arm'] == arm for r in self.runs.values())}",
                    where, 'a run is missing')
            require(all(line[key] == self.latest(arm)[key] for key in ('series', 'settings'))
                    and limits_of(self.method, arm), where, 'the run is of no current series')
            due = self.uncarried(arm, line['series'], lambda one: is_clean(one) or is_open(one))[:1]
            require([(one['run'], one['assessed'][0]['sha256']) for one in due]
                    == [(one['run'], one['sha256']) for one in [line.get('carries')] if one],
                    where, 'the run carries other answers than it must')
            self.runs[line['run']] = {**line, 'start': digest, 'origin': due[0]['origin'] if due else line,
                                      'assessed': [], 'waived': set(), 'pauses': []}
        elif kind in ('pause', 'loss', 'seal') and run.get('loss'):
            raise Fault(f'{where}: the run goes on after it lost answers')
        elif kind == 'pause':
            require(line['format'] == 1 or 'sha256' in line, where, 'the pause has no hash of its answers')
            run['pauses'].append(line)
        elif kind == 'loss':
            require(not run['assessed'], where, 'the run goes on after its seal')
            run['loss'] = line
        elif kind == 'seal':
            require(not run['assessed'], where, 'the run is sealed twice')
            run['assessed'].append({**line, 'method': self.method, 'folder': line['run']})
        elif kind == 'waiver':
            for run in map(self.runs.get, line['runs']):
                run['waived'] = run['waived'] | set(line['checks'])
        self.past[digest] = line

def read_ledger(site, study, first_id):
    """Replays each line on the branch that its `prev` ends. Gives the branch of the last line."""
    path = f'artifacts/{study}/ledger.jsonl'
    raws = site.lines(path) if path in site.sums else []
    lines, digests = [json.loads(raw) for raw in raws], [None] + [sha(raw) for raw in raws]
    needed = {line.get('merges') for line in lines} | {l['prev'] for l, d in zip(lines, digests) if l['prev'] != d}
    branch, saved = Branch(), {}
    for number, line in enumerate(lines, 1):
        where = f'{path}, line {number}'
        if line['prev'] != digests[number - 1]:
            require(line['prev'] in saved, where, 'the chain is broken')
            branch = saved[line['prev']].copy()
        if 'merges' in line:
            require(line['merges'] in saved and 'amendment' not in line, where, 'the chain is broken')
            branch.join(saved[line['merges']], line['method'], where)
        require(line['seq'] == len(branch.past) + 1, where, 'the chain is broken')
        require(line.get('study', first_id) == first_id, where, "it is another study's")
        branch.replay(line, digests[number], where)
        if digests[number] in needed:
            saved[digests[number]] = branch.copy()
    require(list(branch.past) == digests[1:], path, 'the chain is broken: a branch is not merged, or is out of order')
    stamps = [line for line in lines if line['type'] == 'timestamp']
    for line in stamps:
        digest = line['token']['sha256']
        ending = f'-{digest[:12]}' * (sum(other['seq'] == line['seq'] for other in stamps) > 1)
        site.tokens[f"artifacts/{study}/timestamps/{line['seq'] - 1}{ending}.tsr"] = digest
    return branch

def published_runs(branch, standing):
    """The clean runs of each series that passes, by arm and series; and those with the runs that they carry."""
    passed, published = {}, {}
    for arm, series in dict.fromkeys((run['arm'], run['series']) for run in branch.runs.values()):
        needed = clean = list(filter(is_clean, branch.of_series(arm, series)))
        for later in itertools.takewhile(lambda one: branch.carries(arm, one), range(series, 0, -1)):
            needed = needed + list(filter(is_clean, branch.of_series(arm, later - 1)))
        if (len(clean) >= 3 and not standing['differs'] and not standing.get('withdrawn')
                and not branch.uncarried(arm, series) and all(run['run'] not in standing['damaged'] for run in needed)
                and all(having(run['assessed'][-1]['checks'], 'unsupported') <= run['waived'] for run in clean)):
            passed[arm, series] = clean
            published.update({run['run']: run for run in needed})
    return passed, published

def rows_of(site, study, path):
    return [json.loads(line) for line in site.lines(f'artifacts/{study}/{path}')]

def questions_of(site, study, method):
    path = f"questions/{method['questions']['commitments']['sha256'][:12]}.commitments.jsonl"
    return [question for question in rows_of(site, study, path) if not question.get('excluded')]

def check_pauses(site, study, run, rows):
    """A run holds all that its pauses recorded. Where its rows are private, only their number can be seen."""
    path, counts = f"artifacts/{study['id']}/{run['run']}/responses.jsonl", [p['answered'] for p in run['pauses']]
    if study['publish'] == 'text':
        heads, may_be_bare = [sha(run['origin']['run'])], run['origin']['format'] == 1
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

def check_carried(site, study, run, source):
    """A run begins with its source's rows. Where those are private, only their digests and outcomes can be seen."""
    base, seal = f"artifacts/{study['id']}/", run['assessed'][0]
    what = f"it does not begin with the answers of {source['run']}"
    if study['publish'] == 'text':
        path = f"{base}{run['run']}/responses.jsonl"
        require(site.whole(path).startswith(site.whole(f"{base}{source['run']}/responses.jsonl")), path, what)
    before = [one for one in source['assessed'] if one['seq'] < seal['seq']][-1]
    was, now = (rows_of(site, study['id'], one['folder'] + '/outcomes.jsonl') for one in (before, seal))
    same = lambda a, b: a == b if a['outcome'] and b['outcome'] else a['key'] == b['key']
    require(len(now) >= len(was) == run['carries']['rows'] and all(map(same, was, now)),
            f"{base}{run['run']}/outcomes.jsonl", what)

def check_seals(site, study, runs):
    """The site has the files that the ledger and the manifests seal, and no others. Gives their paths."""
    base, sealed = f"artifacts/{study['id']}/", set()
    for run in runs.values():
        path, seal = f"{base}{run['run']}/manifest.json", run['assessed'][0]
        manifest = json.loads(site.read(path))
        require(all(manifest[key] == run[key] for key in ('run', 'arm', 'series', 'settings', 'start')),
                path, 'not as the ledger says')
        sealed.add((path, seal['sha256']))
        if seal['format'] > 1:
            check_pauses(site, study, run, manifest['rows'])
        if 'carries' in run:
            check_carried(site, study, run, runs[run['carries']['run']])
        for one in run['assessed']:
            sealed |= {(f"{base}{one['folder']}/{name}", d['sha256'])
                       for name, d in one.get('files', manifest['files']).items()}
            for key, ending in ('text', 'jsonl'), ('commitments', 'commitments.jsonl'):
                digests = (method['questions'][key]['sha256'] for method in [one['method'], *one.get('basis', [])])
                sealed |= {(f'{base}questions/{digest[:12]}.{ending}', digest) for digest in digests}
            for scorer in (scorer for scorer in one['method'].get('scorers', {}).values() if 'text' in scorer):
                digest, ending = scorer['text']['sha256'], 'js' if scorer['kind'] == 'module' else 'md'
                sealed.add((f'{base}scorers/{digest}.{ending}.txt', digest))
    for line in (line for line in rows_of(site, study['id'], 'ledger.jsonl') if 'notes' in line) if runs else []:
        sealed.add((f"{base}reviews/{line['notes']['sha256'][:12]}/notes.jsonl", line['notes']['sha256']))
    public = ('/manifest.json', '/outcomes.jsonl', '.commitments.jsonl')
    sealed = {(path, digest) for path, digest in sealed if study['publish'] == 'text' or path.endswith(public)}
    for path, digest in sorted(sealed):
        found = site.sums.get(path) if site.parts(path) == [path] else sha(site.whole(path))
        require(found == digest, path, f'sealed as {digest}, found {found}')
    return {base + 'ledger.jsonl', *(part for path, _ in sealed for part in site.parts(path))}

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

def pairs_of(method):
    """The listed pairs and, where the arms are ranked, each other arm against an earlier one."""
    listed, ids = method['comparisons'], [arm['id'] for arm in method['arms']] if 'ranking' in method else []
    others = ([a, b] for n, a in enumerate(ids) for b in ids[:n])
    return listed + [pair for pair in others if pair not in listed and pair[::-1] not in listed]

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
    for (a, b), metric in ((pair, metric) for pair in pairs_of(method) for metric in REVIEWED):
        if (a, metric) in current and (b, metric) in current:
            (A, strata_a, twin_a), (B, strata_b, twin_b) = current[a, metric], current[b, metric]
            if twin_a[3] == twin_b[3]:
                _, v, z = paired(twin_a, twin_b, len(pairs_of(method)))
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

def outcomes_of(site, study, clean, questions):
    runs = {}
    for run in clean:
        path = run['assessed'][-1]['folder'] + '/outcomes.jsonl'
        rows = [row for row in rows_of(site, study, path) if row['outcome']]
        require(sorted(row['key'] for row in rows) == sorted(q['key'] for q in questions),
                path, 'not one outcome for each question')
        runs[run['run']] = {row['key']: row for row in rows}
    return runs

def claims_of(site, study, method, passing, every):
    """The outcome rates, their differences and independence, by (arm, against, metric, group)."""
    questions = questions_of(site, study, method)
    groups = {None: questions}
    for question in (q for q in questions if 'group' in q):
        groups.setdefault(question['group'], []).append(question)
    claims, rates = {}, {}
    for arm, clean in passing.items():
        runs = outcomes_of(site, study, clean, questions)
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
    pairs = pairs_of(method) if every else []
    for a, b in pairs:
        for metric, group in ((m, g) for m in COUNTS for g in (groups if [a, b] in method['comparisons'] else [None])):
            one, other = rates.get((a, metric, group)), rates.get((b, metric, group))
            if one and other and one[3] == other[3]:
                claims[a, b, metric, group] = difference(one, other, len(pairs))
    return claims

def step_claims(site, study, later, earlier):
    """The differences of two series, on the questions that both were posed alike, by metric."""
    posed = {q['key']: q.get('posed') for q in earlier['questions']}
    shared = [q for q in later['questions'] if q.get('posed') and posed.get(q['key']) == q['posed']]
    sides = [outcomes_of(site, study, one['clean'], one['questions']) for one in (later, earlier)]
    for metric, counts in COUNTS.items():
        some = [q for q in shared if all(
            (next(iter(runs.values()))[q['key']]['outcome'] in ANSWERABLE) == (counts <= ANSWERABLE) for runs in sides)]
        if some and (metric != 'right_without_tool' or later['method']['kind'] == 'ceiling'):
            yield metric, difference(*(rate(some, runs, counts) for runs in sides), 1)

def history_claims(site, study, branch, passed, passing, every):
    """The claims of each series of an arm that has an earlier one, and the differences between them."""
    method, claims, seen = branch.method, {}, []
    for (arm, number), clean in sorted(passed.items()) if method['edition'] > 1 else []:
        is_only = all(some is passing.get(arm) for (other, _), some in passed.items() if other == arm)
        if is_only and not branch.carries(arm, number):
            continue
        own = method if clean is passing.get(arm) else clean[-1]['assessed'][-1]['method']
        name, alone = f'{arm}@{number}', {**own, 'arms': [], 'comparisons': []}
        claims.update(claims_of(site, study, alone, {name: clean}, every))
        later = dict(arm=arm, number=number, name=name, clean=clean, method=own,
                     questions=questions_of(site, study, own),
                     in_step=rules_of(own) == rules_of(method) and not any(run.get('behind') for run in clean))
        while branch.carries(arm, number):
            number -= 1
        before = [one for one in seen if one['arm'] == arm and one['number'] < number]
        for earlier in before if every and later['in_step'] else []:
            expected = any(e['against'] == earlier['name'] for e in method['expectations'])
            if earlier['in_step'] and (expected or earlier is before[-1]):
                for metric, values in step_claims(site, study, later, earlier):
                    claims[arm if clean is passing.get(arm) else name, earlier['name'], metric, None] = values
        seen.append(later)
    return claims

def rank_claims(method, claims):
    """Each arm's place, and the best and the worst that the real differences allow."""
    arms, by = [arm['id'] for arm in method['arms']], method['ranking'].get('by')
    wanted = [by] if by else ['reviewed_correct', 'correct'] + ['correctly_declined'] * ('scorers' not in method)
    sizes = lambda metric: {claims.get((a, None, metric, None), {}).get('questions') for a in arms}
    known = [metric for metric in wanted if len(sizes(metric)) == 1 and None not in sizes(metric)]
    if not known or len(arms) < 2:
        return {}
    by, sign = known[0], 1 if 'correct' in known[0] else -1
    value = {arm: sign * claims[arm, None, by, None]['mean'] for arm in arms}
    real = lambda a, b: any(claims.get((*pair, by, None), {}).get('verdict') == 'real' for pair in ((a, b), (b, a)))
    return {(a, None, 'rank', None): dict(
        rankBy=by, among=len(arms), mean=1 + sum(value[b] > value[a] + 1e-12 for b in arms),
        lower=1 + sum(value[b] > value[a] and real(a, b) for b in arms),
        upper=len(arms) - sum(value[b] < value[a] and real(a, b) for b in arms)) for a in arms}

def is_recomputed(claim):
    metric = claim.get('rankBy', claim['metric'])
    return metric in {*COUNTS, *INDEPENDENCE, 'grader_agrees', 'reviewers_agree'} or metric.startswith('reviewed_')

def check(site, sums, expect):
    release, found = check_files(site, sums)
    require(found.startswith(expect.lower()), 'release-hash.txt', f'expected the release {expect}, found {found}')
    claim_files = [path for path in site.sums if re.fullmatch(r'claims(-\d+)?\.json', path)]
    stored = [((study['id'], c['arm'], c.get('against'), c['metric'], c.get('group')), c)
              for path in claim_files or ['claims.json'] for study in json.loads(site.read(path))['studies']
              for c in study['claims']]
    ours, sealed, checked, skipped = {}, set(), {}, set()
    for study in release['studies']:
        branch = read_ledger(site, study['id'], study.get('formerly', study['id']))
        method, runs, pending = branch.method, list(branch.runs.values()), study['standing']['pending']
        passed, published = published_runs(branch, study['standing'])
        sealed |= check_seals(site, study, published)
        if any('allowUnusable' in m or m.get('grader', {}).get('kind') == 'none'
               for m in [method, *(some[-1]['assessed'][-1]['method'] for some in passed.values())]):
            skipped.add(study['id'])
            continue
        arms = {arm['id'] for arm in method['arms']} | set(pending)
        passing = {arm: some for (arm, number), some in passed.items()
                   if arm in arms and arm not in pending and number == branch.latest(arm)['series']}
        reviewed = review_claims(site, study['id'], method, runs, published, passing) if passing else {}
        lacking = study['standing'].get('requireReview') and any(
            (arm, None, 'grader_agrees', None) not in reviewed for arm in arms)
        every = len(passing) == len(arms) and not lacking
        claims = claims_of(site, study['id'], method, passing, every) if passing else {}
        claims.update({key: values for key, values in reviewed.items()
                       if every or not (key[1] or re.match(r'reviewed_(correct|wrong)($|_draw)', key[2]))})
        if passing:
            claims.update(rank_claims(method, claims) if every and 'ranking' in method else {})
            claims.update(history_claims(site, study['id'], branch, passed, passing, every))
        ours.update({(study['id'], *key): values for key, values in claims.items()})
    for path, digest in site.tokens.items():
        require(site.sums.get(path) == digest, path, 'not the token that the ledger names')
    for path in site.sums:
        require(path in sealed or path in site.tokens or not path.startswith('artifacts/'),
                path, 'the gate does not publish this file')
    for key, claim in (pair for pair in stored if is_recomputed(pair[1]) and pair[0][0] not in skipped):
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
