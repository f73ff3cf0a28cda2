import { anyOf, gap, upTo } from '../text/patterns.js';

// These patterns read folded text in which contractions are written out: "can't" is "can not".

export const SOURCE = anyOf(
  `records? documents? documentation texts? context excerpts? extracts? passages? filings? reports?
   sources? materials? information data evidence articles? pages? snippets? chunks statements? tables?
   transcripts? minutes announcements? release paragraphs? sections? notes? files? results 10-[kq] sheet
   content prompt question figures details disclosures? knowledge_base database upload attachment
   prospectus brochure leaflet manual handbook what_(?:you|i|was|is)`,
);
const FACTS = anyOf(
  `information info data details? figures? numbers? mention entry line(?=_(?:for|item)) references?
   indication records? answer context basis breakdown specifics knowledge idea clue means way forecasts?
   estimates? evidence insight visibility`,
);
const WORK_OUT = anyOf(
  `answer determine tell say calculate compute find locate provide give confirm verify identify know
   ascertain derive infer conclude establish assess state specify see access retrieve browse look check
   predict estimate guess speculate help assist recall remember report offer share comment work_out
   figure_out deduce extract name be_(?:sure|certain) pinpoint quantify perform complete supply disclose
   respond make_(?:up|a) invent forecast get obtain discern pin spot do_(?:that|this) fulfill? comply
   discuss address evaluate judge cite quote produce compare`,
);
const WORKED_OUT = anyOf(
  `answered determined calculated computed found confirmed verified identified known ascertained derived inferred
   concluded established assessed stated provided given located predicted estimated worked_out deduced extracted
   obtained said told retrieved quantified read`,
);
const TELL = anyOf(
  `say mention specify state disclose indicate identify address discuss describe explain reveal detail tell
   answer break_(?:out|down|(?:it|this|that)_(?:out|down)) name clarify quantify itemi[sz]e elaborate
   talk_about go_into get_into touch_on speak_to spell_out`,
);
const HOLD = anyOf(
  `contain include provide give have show cover offer list report present record supply hold feature support allow
   refer pertain relate establish confirm note cite publish define separate extend let permit share make_(?:it_)?clear`,
);
const TOLD = anyOf(
  `stated mentioned specified disclosed provided given indicated addressed discussed described documented
   detailed known available reported recorded shown identified named supplied broken_(?:out|down) published
   revealed explained public determinable answerable ascertainable knowable clear found itemi[sz]ed
   quantified spelled_out made_(?:public|available|clear)`,
);
const PLACED = anyOf('answered included listed present contained covered presented visible captured noted');
const ADVERB = upTo(
  2,
  ` ${anyOf('[a-z]{3,14}ly also even yet still just ever now either seem_to appear_to quite anywhere')}`,
);
const NOT_ABLE = anyOf('unable not_able not_in_a_position not_going not_permitted not_allowed');
const UNABLE = anyOf(
  `can_not could_not (?:am|are|was|were)${ADVERB.replaceAll(' ', '_')}_${NOT_ABLE}_to
   (?:will|would)_not(?:_be_able_to|_want_to)? would_(?:rather|prefer)_not(?:_to)? prefer_not_to
   (?:have|had)_(?:not_been_able|been_unable)_to failed_to should_not`,
);
const IN_SOURCE = `(?:in|within|from|among|on|part of|by)${gap(4)} ${SOURCE}`;

/** The speaker declines. */
export const PERSONAL = [
  `i${ADVERB} ${UNABLE}${ADVERB} ` +
    '(?!wait|stress|overstate|emphasi|believe|help but|imagine|guarantee|rule out)[a-z]{2,15}',
  `(?:i|we|and|so|but)${ADVERB} ${UNABLE}${ADVERB} ${WORK_OUT}(?<=\\b(?:i|we)\\b.{1,160})`,
  `i${ADVERB} (?:do|did) not${ADVERB} (?:know|have|see|find|recall` +
    '|remember|possess|recogni[sz]e|want to (?:guess|speculate))(?! any (?:reason|doubt|problem|issue))',
  `we${ADVERB} do not${ADVERB} (?:know|have|see)`,
  `(?:i|we)${ADVERB} (?:(?:have|found|see|find|had|have got|was given|have been given|can find|could find) ` +
    '(?:no|nothing|insufficient)|lack)(?! doubt)',
  `i am${ADVERB} (?:not${ADVERB} (?:sure|certain|aware|familiar|privy|able|comfortable)` +
    '|stumped|drawing a blank|going to (?:have to )?pass|unsure|uncertain|unaware|afraid not)',
  `i am not (?:finding|seeing)|there (?:is|are) not (?:any|an?)${gap(2)} ${FACTS}` +
    '|i (?:have|was) not (?:been )?(?:given|provided|found|seen|told)|i have (?:never|not) heard of',
  `i (?:must|have to|will|will have to) (?:respectfully )?(?:decline|pass|abstain)|i (?:decline|abstain|refuse)`,
  '(?:beyond|outside|after)(?: of)? (?:my|the scope of|what)' +
    '|your guess is as good|(?:beats|eludes|escapes) me|(?<=\\bi\\b.{1,80})(?:came|come|coming) up empty' +
    "|^but found nothing|anyone's guess|^who knows\\W{0,2}$|idk|dunno|no (?:idea|clue)",
  'you (?:have|did) not (?:provided?|shared?|included?|given?|supplied|supply|attach(?:ed)?)' +
    '|you forgot to (?:attach|include|paste)',
  `^(?:sorry,? )?i can not\\W{0,2}$|not (?:a|the) ${FACTS} (?:that )?i (?:have|know)`,
  `^(?:sorry,? )?(?:(?:can|could|do) not|unable to|not able to)${ADVERB} ${WORK_OUT}(?! me)`,
];

/** The record lacks it, or it cannot be known. */
export const IMPERSONAL = [
  `(?:does|do|did) not${ADVERB} ${TELL}` +
    '(?! (?:a|any) (?:successor|replacement))(?<!did not (?:name|address|answer|tell|explain))',
  `${SOURCE}${gap(8)} (?:(?:does|do|did|would) not|never|fails? to)${ADVERB} (?:${HOLD}|${TELL})s?`,
  `(?:^(?:it|they|this|that|these)${ADVERB}|company) ` +
    `(?:does|do) not${ADVERB} (?:contain|include|provide|give|show|list|cover|report(?! in ))`,
  `(?:does|do|did) not${ADVERB} ${HOLD}${gap(5)} ${FACTS}`,
  `does not${ADVERB} (?:report|publish) (?!to|a |an |in )[a-z]+` +
    `|(?:search|query|lookup)${gap(2)} (?:returned|found|gave|yielded) (?:no|nothing)`,
  '^but (?:not (?:(?:for )?(?:fy ?)?\\d{4}|the (?:number|amount|figure|date|name)' +
    '|who|what|when|where|why|how|which|whether)|nothing (?:on|about|for|regarding)' +
    '|(?:gives?|offers?|lists?|provides?|states?|names?) no [a-z]+|no (?!doubt|longer|one|more|later)[a-z]+)',
  `(?:i do not (?:think|believe)|does not (?:look|seem|appear) (?:like|that|as if))${gap(2)} ${SOURCE} ` +
    `(?:${TELL}|${HOLD})e?s?`,
  `there (?:does|do) not (?:appear|seem) to be${gap(3)} ${FACTS}`,
  `(?:does|do) not (?:appear|occur|figure|show up|come up)(?: anywhere| ${IN_SOURCE})` +
    '|(?:name|figure|topic|subject) does not come up',
  `(?<!that are )(?:not|never|nowhere)${ADVERB}(?: been| be| to be)?${ADVERB} ` +
    `(?:${TOLD}(?! (?:as|after|for (?:its|his|her|their|being)|to (?:be|have)|until)\\b)` +
    `|${PLACED}(?: anywhere| here|\\.?$| ${IN_SOURCE}))`,
  `(?:(?:is|are|was|were) |^)not${ADVERB} (?:something )?(?:in|within|among|part of)${gap(3)} ${SOURCE}`,
  `is not something${gap(4)} (?:${TELL}|${HOLD}|${WORK_OUT})(?:s|es)?`,
  `(?:can|could) not${ADVERB} be${ADVERB} ${WORKED_OUT}`,
  `(?:one|you) (?:can|could) not${ADVERB} (?:tell|say|determine|know|calculate)|(?:it|they) can not tell (?:us|you|me)`,
  `(?:impossible|not${ADVERB} (?:be )?(?:possible|feasible)|no (?:[a-z]{3,12} )?way` +
    '|too (?:early|soon)|(?:hard|difficult)(?= to (?:say|tell|know|determine|answer|provide)))' +
    `(?: for (?:me|us))? (?:to${ADVERB} ${WORK_OUT}|of (?:knowing|telling))`,
  '(?:insufficient|inadequate|not (?:have )?(?:enough|sufficient)' +
    `|too little|lacks?|lacking|lack of)${gap(3)} ${FACTS}|not enough (?:here|to go on)`,
  `${FACTS}${gap(4)} (?:insufficient|not (?:enough|sufficient)|inadequate|lacking|incomplete)`,
  `(?:(?:there (?:is|are|was|were)|${SOURCE}${gap(4)})${ADVERB} ` +
    `|^|, |(?:has|have|makes?|gives?|contains?|provides?|offers?|with) )no${gap(3)} ` +
    `(?:${FACTS}|telling)(?! (?:that|indicat|suggest|of (?:any )?(?:fraud|impairment|wrongdoing)))`,
  `${SOURCE}${gap(4)} (?:puts?|contains?|gives?|provides?|offers?|mentions?|names?|specif(?:y|ies)` +
    '|includes?|discloses?|says?|ha(?:s|ve)|states?|identif(?:y|ies)|lists?|makes?) (?:no|nothing|neither)',
  '(?:is|are|remains?|stays?) silent (?:on|about|as to)' +
    '|(?:nobody|no one) (?:knows|can (?:say|tell|know|predict)|is (?:named|identified|mentioned|listed))' +
    '|remains to be seen|can only (?:guess|speculate)\\W{0,2}$',
  '(?:declined?|declines|refuses?) to (?:disclose|say|specify)' +
    '|(?:keeps? (?:that|this|it)|(?:amount|figure|name) (?:is|was) kept) (?:confidential|private|secret)' +
    '|(?:goes|go|left) un(?:mentioned|explained|stated|said|specified|answered|named)' +
    `|(?:${FACTS}|name|amount)${gap(2)} (?:withheld|redacted)`,
  `${SOURCE}${gap(4)} (?:(?:is|are|remains?) (?:silent|unrelated|irrelevant)` +
    '|(?:about|for|from) (?:a different|another) (?:company|topic|subject|year|period)' +
    '|omits?|leaves? (?:out|(?:it|that|this) (?:out|open|unanswered))' +
    '|lacks?|stops? short|(?:ends?|stops?|cuts? off) before|(?:looks?|goes|go) no further)',
  `no${gap(6)} (?:is|are|was|were|has been|can be)${ADVERB} (?:stated|mentioned|specified` +
    `|disclosed|provided|given|available|named|identified|found|indicated|(?:${PLACED}|${TOLD}) ${IN_SOURCE})`,
  `no${gap(6)} (?:appears?|exists?) ${IN_SOURCE}` +
    `|^but${gap(3)} (?:size|amount|figure|date|name|reasons?|motives?) (?:is|are) not\\W{0,2}$` +
    `|^no${gap(3)} (?:given|found|provided|available|stated|mentioned|specified)\\W{0,2}$`,
  `^(?:none|neither)(?: of them)? (?:${TELL}|${HOLD})e?s|(?:none|neither|no part)` +
    `(?: of${gap(3)}|${gap(1)}) ${SOURCE}|^no (?:[a-z]{3,12} )?${SOURCE}${gap(4)} (?:${TELL}|${HOLD})e?s?`,
  `(?:nothing|nowhere)${gap(4)} (?:${IN_SOURCE}|here|you (?:gave|provided|shared|sent))` +
    '|(?:says?|is|it has) nothing (?:about|on)|nothing is (?:said|stated|mentioned|given|disclosed)',
  `(?:is|are|remains?|was|were)${ADVERB} (?:unknown|unclear|unavailable|unspecified|undisclosed` +
    '|unstated|undetermined|indeterminate|unknowable|unreported|missing|absent|omitted|redacted|left blank)',
  `unanswerable|unable to${ADVERB} (?:answer|determine)|outside${gap(4)} ${SOURCE}|would${gap(2)} be ` +
    '(?:a |pure )?(?:guess(?:ing|work)?|speculat(?:ion|ive|ing)|made up|invented|fabricat(?:ed|ion))',
  'has (?:no answer|yet to be (?:announced|disclosed|determined))' +
    `|not (?:yet )?been (?:officially )?announced|(?:results|${FACTS}) ha(?:s|ve) not (?:yet )?been released`,
  `${SOURCE}${gap(12)} without (?:naming|identifying` +
    '|specifying|stating|saying|quantifying|explaining|disclosing)|neither confirms? nor den(?:y|ies)' +
    '|ha(?:s|ve) not said(?=\\W{0,2}$| wh| how)|be (?:irresponsible|unwise|misleading) to (?:guess|speculate)',
];

/** What follows is all that there is, and so not what was asked for. */
export const ONLY_OTHER = [
  'i (?:can |could )?only (?:see|have|find|found)|all (?:that )?i (?:can |could )?(?:see|have|find|found)' +
    `|(?:closest|nearest|only (?:related|relevant|available|similar)) (?:thing|match|${FACTS})`,
  `^only${gap(6)} (?:is|are) ${TOLD}|only ${TOLD} (?:at|for|as|in total)|${SOURCE} only ` +
    '(?:gives|provides|shows|reports|discloses)(?: an?| the)? (?:combined|total|consolidated|aggregate)',
];

/** The whole answer is one of these. */
export const TERSE = anyOf(
  `n/a n\\.a na unknown unclear unsure uncertain unavailable undetermined indeterminate undisclosed
   unspecified null not_(?:applicable|sure|certain) none_(?:provided|given|stated|found|mentioned|listed)
   answerable:_no no_(?:answer|comment|data) noanswer not_?found cannot_?answer pass tbd
   (?:data|information|answer|figure)_(?:unavailable|unknown|missing)`,
);

/** The reader is sent elsewhere, or asked for more. It declines only when no answer comes with it. */
export const DEFERRALS = [
  `(?:i|we|you|one) (?:would|will)${ADVERB} (?:need|have to|require)` +
    '|would (?:be (?:necessary|needed|required)|require)',
  '(?:please|kindly|(?:could|can|would|if|once) you(?: can| could)?(?: please)?) ' +
    '(?:provide|share|refer|check|consult|supply|send|upload|paste|clarify|specify|give|contact|tell|let me)',
  '(?:i|we) (?:would )?(?:recommend|suggest) ' +
    '(?:that )?(?:you )?(?:check|consult|refer|look|review|contact|visit|search)(?:ing|ting|ring)?',
  `you (?:can|could|may|might|should)(?: want to| wish to| need to)? (?:check|consult|ask|refer|contact|look|try)`,
  `(?:more|additional|further) ${FACTS} (?:is|are) (?:needed|required)|i need (?:more|additional|the|to (?:see|know))`,
  `${SOURCE}${gap(3)} only (?:talks?|describes?` +
    '|covers?|contains?|includes?|mentions?|discuss(?:es)?|provides?|gives?|shows?|lists?|reports?)' +
    `|${SOURCE}${gap(3)} (?:(?:covers?|contains?|includes?|mentions?|discuss(?:es)?)${gap(2)} only|stops? at)`,
  `${SOURCE}${gap(2)} (?:is about|are about|concerns|relates to|covers|discusses)${gap(6)} ` +
    `(?:not|rather than)|my (?:knowledge|training)${gap(2)} (?:goes up to|ends|stops)` +
    '|as an ai|as a language model|i am sorry|i apologi[sz]e|^sorry',
];
