import { anyOf, gap, wordPattern } from '../text/patterns.js';

// Words that show what part a figure or a name plays in an answer. All read folded text.

export const ROUGHLY = anyOf(
  `about approximately approx\\.? around roughly nearly almost some circa ca\\. etwa rund ungefahr environ
   unos aproximadamente taqreeban lagbhag`,
);
const FILL = `(?: ${anyOf(
  `the a an in on at by of from to for be been as its his her their actually really exactly called named listed located
   based headquartered held made equal traded quite even true correct that it was is en im de du le la el der die das`,
)}| [a-z]{2,12}ed){0,4}`;

/** Ends just before something that is denied. */
export const DENIED = new RegExp(
  '(?:\\b(?:not(?! only| just| until| later| sure| certain)|never' +
    '|neither|nor|no longer|rather than|instead of|(?<!none )other than|no effect on|rule[sd] out|except' +
    '|any(?:thing|where|one) but|(?:far|much|well|nowhere) (?:more than|less than|above|below|near)|unlike' +
    '|nicht|keine?|statt|anstatt|no (?:l[aeo] )?(?:es|fue|era|esta|son|fueron|tiene|tenia|tuvo|hay|dirige)' +
    '|(?:wrong|incorrect|false|a mistake) to (?:say|claim)' +
    "|(?:not true|not the case|false|untrue) that(?: [a-z']{2,15}){1,4}|pas|plutot que)|n't)(?: " +
    `(?:think|believe)(?: it's| that's|(?: [a-z']{2,15}){1,3} (?:is|was))?)?${FILL}(?: ${ROUGHLY})? ["']?$`,
);
/** Starts just after something that is denied. */
export const DENIED_AFTER = new RegExp(
  '["\']?(?: (?:is|was|would be) (?:not (?:the (?:right |correct )?(?:answer|figure|one)' +
    '|the (?:right|correct) (?:number|amount|value)|correct|right|it)|incorrect|(?:the )?wrong' +
    "|a (?:mistake|typo))\\b| (?:isn't|wasn't) (?:the |correct|right|it)| (?:is|was) (?:last" +
    "|the prior|the previous) year's\\b|,? (?:but (?:that|this)|which) (?:is|was) (?:incorrect" +
    '|wrong|false|a mistake|not (?:correct|right|true))\\b| (?:mein |par )?nah?in?\\b)',
  'y',
);

/** Ends just before something given only for comparison, or as a part. */
export const SIDE_BEFORE = new RegExp(
  `\\b(?:${anyOf(
    `from compared_(?:to|with) versus vs\\.? above below against than out_of including includes? included
     excluding of_which despite previously formerly originally initially gegenuber nach frente_a contre
     plan_of target_of expected forecast(?:ed)? predicted guidance_of (?:stieg|sank|fiel|wuchs)_von paso_de
     passee?_de using uses given assuming based_on subtracting adding dividing plus minus less divided_by
     multiplied_by`,
  )}(?: (?!and )[a-z'&-]{1,20}){0,4}|(?:on|with) (?:[a-z'&-]{1,20} ){1,4}of)(?: ${ROUGHLY})? \\(?$`,
);
/** What was meant to happen is not what did, unless the question asks for it. */
export const PLANNED = wordPattern(
  'budget(?:ed)? plan(?:ned|s)? projected targeted guided guidance requires? aimed hoped',
);
export const SIDE_CLAUSE = new RegExp(
  `^(?:• )?\\(?${anyOf(
    `for_(?:comparison|reference|context|example|instance) by_(?:comparison|contrast|way_of)
     in_(?:comparison|contrast) note please_note
     this_(?:is|was)_(?:calculated|derived|computed|based|found|obtained|up|down)
     (?:this|that)_(?:means|uses|includes|compares|reflects|indicates|suggests|excludes|comprises|consists)
     excluding including of_(?:this|that|these|those|which) if (?:while|whereas)_(?:others?|some) separately
     meanwhile where zum_vergleich`,
  )}\\b`,
);
export const OTHER_PERIOD = wordPattern(
  `(?:prior|previous|preceding|following|next|last)[_-](?:fiscal_)?(?:year|quarter|period)
   (?:year|quarter)_(?:earlier|before|ago|later) vorjahr(?:es)? ano_anterior annee_precedente
   pichl[ae]y?_saal`,
);

export const CONCLUDES = new RegExp(
  `\\b${anyOf(
    `therefore thus hence in_(?:summary|conclusion|short|total) overall altogether rounded rounding
     consequently as_a_result (?:works?|comes?)_(?:out_)?to gives? giving yields? yielding leaves leaving
     results?_in resulting_in we_get equals making for_a_total_of adding_(?:them|these) combined finally
     (?<=,_)(?:totall?ing|averaging|i_get) which_(?:sums?_to|adds?_up_to|totals?|averages?|makes_it)
     bring(?:s|ing)_(?:it|the_(?:figure|total))_to daher somit insgesamt ergibt por_lo_tanto donc lihaza
     is_liye`,
  )}\\b|^(?:and )?so\\b|\\bi\\.e\\.`,
);
export const DECLARES = new RegExp(
  `\\b${anyOf('answer antwort respuesta reponse jawab')}(?: to${gap(6)})?` +
    '(?: ?[:=]| (?:is|would be|should be|lautet|ist|es|est)\\b)|\\b(?:final|correct|restated|revised) ' +
    "(?:result|figure|value|number)\\b|\\bi(?:'ll|'d| will| would) (?:go with|say)\\b",
);
export const CORRECTS = new RegExp(
  '^(?:• )?(?:(?:sorry|edit|update|apologies)[,:] )?' +
    '(?:(?:but |no,? |oh,? )?wait|actually(?=,| no\\b)|correction|oops|h(?:old|ang) on|sorry, ' +
    '(?:[a-z]{1,12} )?(?:slip|typo|error)|scratch that|on (?:a )?(?:second|closer|reflection)' +
    "|(?:hmm|no), that(?:'s| is) (?:not right|wrong)|the (?:restated|revised|corrected)" +
    '|(?:sorry,? )?i (?:mis(?:read|spoke|calculated)|made (?:a|an) (?:mistake|error)|meant?)' +
    '|let me (?:correct|re[a-z]{2,10})|correcting|my mistake|no, (?:it|that|sorry|make))\\b',
);
/** A first try is named to be improved on. */
export const FIRST_TRY = wordPattern(
  'at_first(?!_[a-z]{2,12}_(?:quarter|half)) i_(?:initially|first|originally) my_(?:first|initial)',
);
/** Starts just after a figure that turns out to be of something else. */
export const DISOWNED = /, but (?:that|this)(?:'s| is| was) (?:for|the|before|from) /y;
export const GUESSES = new RegExp(
  `\\b${anyOf(
    `(?:my|best|rough|fair|educated|reasonable|ballpark)_(?:[a-z]{3,10}_)?(?:guess|estimate|recollection|bet)
     rough_(?:figure|number) something_like(?=_$)
     i(?:'d|_would|_can|_will|'ll)?_(?:estimate|guess|believe|think|say|expect|suspect|assume|recall|reckon|put)
     (?<=,_)i_calculate probably likely presumably perhaps maybe possibly
     (?:could|might|may|should|must)_(?:well_)?(?:be|have_been) (?:appears|seems)_to_be estimated_(?:at|to)
     (?:works?|comes?)_out from_memory ballpark judging_(?:by|from) going_by puts?_it_at proxy estimate(?=:)
     can_be_(?:derived|inferred|worked_out)(?=:) suggests? (?:believed|thought)_to if_i_had_to
     we_can_(?:infer|estimate|assume|conclude) implie[sd] extrapolating vermutlich wahrscheinlich
     schatz(?:e|ung|ungsweise) durften? wohl glaube calculo_que ce_serait probablemente estimo estimaria
     estimacion creo quizas? diria probablement (?:j|je_l)'estime estimation je_(?:pense|crois|dirais)
     sans_doute peut-etre shayad ghaliban andazan mera_andaza mere_khayal
     (?:aber|pero|mais|lekin|magar)_(?:von_)?${ROUGHLY}`,
  )}\\b`,
);
export const APPROXIMATES = new RegExp(`(?:\\b${ROUGHLY} |[~≈] ?)$`);

/** All that stands between two candidates. */
export const OR = new RegExp(
  '^["\']?,? ?\\(?(?:(?:(?:and/)?or|oder|o|ou|ya)' +
    '(?: (?:else|maybe|perhaps|possibly|even|rather|alternatively' +
    '|vielleicht|quizas?|peut-etre|shayad|phir|it (?:could|might|may) (?:be|have been))\\b,?)?' +
    '|(?:but )?(?:maybe|perhaps|possibly))(?: (?:the|in|on|at|a|about|around|en|a))? ["\']?$',
);
export const UNDECIDED = wordPattern(
  `(?:possible|potential|plausible|candidate)_(?:answers|values|figures|options|candidates|dates|names)
   (?:candidates|possibilities)(?:_are|_include|(?=:)) option_[b2](?=:)
   ^possible_(?:[a-z]{2,15}_)?[a-z]{2,15}s(?=:|_include|_are) it's_one_of_(?:these|the_following)
   my_guesses (?:equally|just_as)_(?:plausible|likely|possible) depending_on_(?:which|whether|how)
   (?:any|either)_(?:one_)?of_(?:these|them|those)(?=\\.|_(?:could|might|may|would))
   (?:is|be|was)_one_of_(?:these|the_following) take_your_pick torn_between some_say(?=.{1,60}others_say)
   (?:it's|it_is)_one_of(?=_[a-z]{2,20},)
   (?:could|might|may)_(?:also|equally|just_as_well)_(?:be|have_been)
   (?:not_sure|unclear|can't_tell|cannot_tell|don't_know)_which`,
);
export const TURNS = new RegExp(
  `^${anyOf('but however though although that_said still nevertheless aber jedoch pero mais lekin magar')}\\b`,
);
/** What holds of things in general, or might hold, is not said of the thing asked about. */
export const GENERAL = wordPattern(
  'typically usually generally in_general ideally often such_as would could can may might should important useful',
);
