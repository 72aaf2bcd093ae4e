"""The words that slots are told by, in small letters and without apostrophes. None of them chooses a command."""

from handlers.core.invocation import Trait
from rules.model.job import Status


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(" "), 1)} | {"sixteen": 16, "single": 1}
OFTEN_MISTYPED = listed(
    "job jobs held idle running memory disk release cluster failed remove restart rerun cancel delete pause resume the"
)
PROC = listed("proc procid process subjob")

# Numbers

CALLS_IT_A_JOB = listed("job jobs jobid cluster clusters clusterid id ids batch dag")
NUMBERS_SOMETHING_ELSE = listed(
    """code subcode errno signal version python root htcondor condor cuda gcc line exit exits exited return returns
    returned value epoch step event iteration seed fold room building port page section figure ticket issue incident
    attempt priority prio node machine slot error rank year"""
)
BEFORE_A_COUNT = listed("last first top than all only about around roughly nearly almost over under the another other")
BEFORE_AN_HOUR = listed("at until till til since by before after between")
COUNTED = listed(
    """job jobs cpu core gpu gpus line lines nodes machines slots files events attempts retries workers tasks ones
    samples toys epochs steps times bytes users people more failures input output errors"""
)

# Jobs

JOB_NOUNS = listed(
    "job jobs ones workers tasks failures nodes run runs workflow pipeline campaign production batch cluster clusters"
)
DETERMINERS = listed("my our the all those these this that any every")
MINE = listed("my mine our")
PLURAL_PRONOUNS = listed("them they theyre these those em their both")
PRONOUNS = PLURAL_PRONOUNS | listed("it its that this")
EVERYTHING = listed("all every everything mine whatever anything")
STATES = {
    **dict.fromkeys(listed("held hold helt paused"), Status.HELD),
    **dict.fromkeys(listed("idle waiting pending queued"), Status.IDLE),
    **dict.fromkeys(
        listed("removed killed aborted disappeared disappear disappearing vanished vanish"), Status.REMOVED
    ),
    "running": Status.RUNNING,
}
STARTING = listed("run runs running runing start starts started starting")
NEGATIONS = listed("not no never nobody nothing none isnt arent wont dont doesnt didnt hasnt havent cant wasnt werent")
TRAITS: dict[Trait, frozenset[str]] = {
    "failed": listed(
        """fail fails failed failing failure failures crash crashes crashed crashing die died dies dying dead segfault
        segfaults segfaulted errors errored"""
    ),
    "ended": listed("finish finished exit exited done complete completed succeed succeeded output history"),
    "gone": listed(
        "disappear disappears disappeared disappearing dissapeared disapeared dissappeared vanish vanishes vanished"
    ),
    "slow": listed("slow slowly forever hung hanging frozen stragglers"),
    "dag": listed("dag dags dagman"),
}
LATEST = listed("last latest newest recent new")
# For what jobs are held or have failed, each with the word that the causes' own names use.
CAUSES = {
    **{word: word for word in listed("memory disk proxy token quota transfer input output xrootd cvmfs container")},
    **{word: word for word in listed("runtime missing permission executable import library network policy spooling")},
    **dict.fromkeys(listed("oom ooms oomed out-of-memory ram mem"), "memory"),
    **dict.fromkeys(listed("walltime timeout timeouts timed"), "runtime"),
    **dict.fromkeys(listed("segfault segfaults segfaulted"), "crashed"),
}
A_NAME = "zz_skim"  # stands for a campaign's in the phrasings
REQUIREMENT = listed("requirement requirements clause clauses constraint constraints restriction restrictions")
PLACES = listed("site machine host node worker")
NO_NAMES = tuple(listed("condor_ request_ slot glidein_ cmssw has_ x509 e.g i.e http el7 el8 el9"))

# Words that say nothing of which jobs are meant, or of what is asked.

PLEASANTRIES = (
    *listed("hi hey hello bot condorbot please pls plz ok okay and n so now then also just kindly condor"),
    *(f"{verb} {you}" for verb in ("can", "could", "would", "will") for you in ("you", "u")),
    *("good morning", "good afternoon", "good evening", "hold on", "hold up", "hang on"),
)
FILLER = (
    DETERMINERS
    | PRONOUNS
    | EVERYTHING
    | CALLS_IT_A_JOB
    | listed(
        """and of on in at from for to by only just which are is were was be been being with w because due cause reason
        please pls plz thanks thx now again schedd user name -name --name ran went have has a an s x me one ones still
        got get gets did does do thats whole entire full both currently too also tho though whichever itself him"""
    )
)
# Common in talk of jobs, and so never taken for a name.
EVERYDAY = (
    FILLER
    | NEGATIONS
    | STARTING
    | LATEST
    | JOB_NOUNS
    | PLACES
    | {*STATES, *CAUSES, *NUMBERS, *(word for words in TRAITS.values() for word in words)}
    | listed(
        """i im ive we you your he she there here what whats why how hows when where who whos everyone everybody
        someone somebody anyone people us if or but so as up down out off back over about more less much many some other
        others rest same first second next own old older big small long short few several remaining current previous
        half stuck broken bad wrong good ok fine actually really already yet today yesterday tonight tomorrow morning
        night week weekend monday tuesday wednesday thursday friday saturday sunday hours days ages time times queue
        pool farm condor htcondor grid status state log logs error err stderr stdout file files problem problems issue
        priority prio request requests requirements limit limits cpu cpus core cores gpu gpus submission stuff things
        thing work list report update summary details progress usage help command message result results answer fix
        lot system end top front resubmitted retried rerun submitted doing going keep keeps getting machines
        events timeline history exact very particular specific identical original actual damn stupid silly poor"""
    )
)

# Requests

# The verbs that ask for one change and no other.
CHANGE_VERBS = {
    "release": listed("release unhold un-hold resume unpause un-pause unfreeze unblock unstick liberate"),
    "hold": listed("hold pause suspend freeze halt park stop"),
    "remove": listed(
        "remove rm kill delete cancel abort terminate nuke axe bin trash ditch scrap wipe purge destroy eliminate erase"
    ),
    "set": listed(
        "set raise increase bump lower reduce decrease double triple halve shrink resize prioritise prioritize"
    ),
    "exclude": listed("exclude avoid blacklist blocklist ban veto"),
    "stream": listed("stream"),
    "undo": listed("undo revert rollback reverse restore"),
    "rerun": listed("rerun re-run resubmit re-submit resub redo relaunch rescue"),
    "restart": listed("restart vacate evict bounce reboot migrate"),
}
# The same in two parts, with the jobs between them or after them: "put 12 on hold", "get rid of it".
PHRASAL_VERBS = {
    "hold": (listed("put place"), ("on hold", "on ice")),
    "release": (listed("take get"), ("off hold", "out of hold")),
    "remove": (listed("get"), ("rid of",)),
}
RELEASES = CHANGE_VERBS["release"] | listed("retry let try restart run rerun resubmit requeue kick start")
VERBS = frozenset().union(*CHANGE_VERBS.values()) | listed(
    """give let put get take make try retry requeue run start send submit launch kick move keep change edit update
    modify add drop cut up boost bring push ask request use go throw clear clean free lift continue carry turn switch
    enable block skip steer roll pull dump discard force recover wake knock allocate assign deprioritise deprioritize
    scancel qdel augment annul activate reschedule cycle fill route do pick shut flush allot limit fix apply mend"""
)
BEFORE_A_REQUEST = (
    *PLEASANTRIES,
    *("k", "or rather", "or no", "or better"),
    *listed("whoa wait ugh yep oh hmm damn yes yeah no nah actually oops sorry well maybe lets"),
    *listed("meh sry quickly temporarily first but to better rather instead right"),
    *("go ahead", "need to", "want to", "time to", "can we", "could we", "can i", "i want you", "is it possible"),
    *(f"{you} {may}" for you in ("you", "u") for may in ("can", "just need to", "need to")),
    *("is there a way you can", "is there any way you can", "any chance you can", "any chance you could"),
    *("would it be possible", "is possible", "is possible you", "is it possible you", "is it possible for you"),
    *("you know what", "tell you what"),
    *("based on that", "given that", "might as well", "may as well", "feel free to", "how about you", "why dont you"),
    *("lol", "haha", "cool", "great", "nope", "honestly", "anyway", "btw", "meanwhile", "simply", "probably", "ya"),
    *("on second thought", "on second thoughts", "in that case", "fine", "alright", "eh", "ah", "hm", "um"),
    *listed("er err erm uh umm"),
    *("i want", "i need you", "i need", "id like you", "id like", "i would like you", "i would like", "help me"),
)
QUESTION_WORDS = listed(
    """how hows why who whos what whats which when where should shall will would is isnt was were are does did has
    have am"""
)
OPENS_A_REMARK = listed(
    """they theyre i im ive id ill we lets because cos coz bc since so but while until till before if when unless once
    after otherwise"""
)
SAYS_OF_A_SUBJECT = listed(
    "is isnt was are arent were has have keeps keep looks seems needs can should will works worked stays must"
)
ALERTS = listed("watch watches watchlist notification notifications alert alerts pings reminders warnings digest")
EXCEPTIONS = listed("except but not no without unless excluding other besides apart dont isnt arent")
APPROVALS = listed("fine good ok okay alright")
SHARES = listed("half some most few couple several first second oldest")
CONDITIONS = listed("if when whenever unless once after")
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# What goes with a verb, and picks no jobs out.
PARTICLES = listed(
    """away rid off out up down back go going run try another more right asap immediately temporarily permanently
    completely lot queue continue loose free ice over scratch kick start altogether quick quickly instead hit exceeded
    request requests use uses ask asks needs need want wants tomorrow tonight midnight noon automatically each as well
    part i into than longer can should what same remaining production workflow thing work stuff submission
    anyway there sure bit own gone released resumed space then per meant"""
)
IDLE_PHRASES = (
    *("for me", "for a while", "for a bit", "for a moment", "for the moment", "for good", "for the time being"),
    *("from running", "from starting", "off hold", "out of hold", "from hold", "the hold", "a hold", "a bit"),
    *("whats left", "what is left", "what remains", "on top", "in case", "for safety", "for good measure"),
    *(
        "from that list",
        "from the list",
        "in that list",
        "to be safe",
        "to be sure",
        "to be on the safe side",
        "this time",
        "for now",
        "from now on",
        "straight away",
    ),
    *("if you can", "at least", "in total", "after all", "once more", "one more time", "for real", "as suggested"),
)
