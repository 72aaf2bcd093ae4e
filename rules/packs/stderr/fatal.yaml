# The error that ended a program, and the files that it names.

- id: stderr-fatal-error
  cause: program-error
  title: the program stopped on an error
  values: {kind: Python, error: "KeyError: 'pt'", place: "fit.py, line 3", topic: "", package: "", went_on: false}
  summary: >
    {% if kind == 'unmarked' %}The job's output ends with an error{% else %}{{ who }}
    {{ 'met' if went_on else 'stopped on' }} an error in its {{ kind }} code{{ ' at ' ~ place if place }}{% endif %}: {{ error }}
  advice: >
    {% if place %}Print the values that this line works with, in a run by hand with the same arguments.
    {% else %}Run it by hand with the same arguments.{% endif %} If it works there, the worker's software or input differs from yours.
  but:
    - if: >-
        error.endswith("No such file or directory: ''")
      cause: input-missing
      summary: "{{ who }} tried to open a file whose name is empty{{ ', at ' ~ place if place }}."
      advice: The argument or variable that should give the name has no value. Check {{ "the job's script" if elsewhere else 'arguments in the submit file' }}.
    - if: kind == 'pip' and 'No such file' in error
      cause: python-import
      summary: "pip lost a file while it installed: {{ error }}"
      advice: That most often happens when several jobs install into one folder at once. Install the packages once, before you submit.
    - if: "'FileNotFound' in error or 'No such file' in error or 'cannot change working directory' in error"
      cause: input-missing
      confidence: likely
      summary: "{{ who }} did not find a file{{ ' at ' ~ place if place }}: {{ error }}"
      advice: &sees_only >
        {% set name = error.split("'")[1] if error.count("'") == 2 and 'No such file' in error else '' %}
        {% if '.' in name and '/' not in name and not elsewhere %}If you have that file, add transfer_input_files = {{ name }} to the
        submit file, above queue, and submit it again.{% else %}Check the name where you submit. If it is not there either, the name
        is wrong, or the step that makes it has not run. If it is there, {{ 'give its full path' if elsewhere else 'the job lacks it' }}.{% endif %}
        {% if not elsewhere %}Unless the worker shares your file system, a job sees only what transfer_input_files names, and
        those files arrive in its own folder without their paths.{% endif %}
    - if: kind == 'Fortran' and 'SIG' in error
      cause: job-crashed
      summary: "The program crashed: {{ error }}"
      advice: Build it with -g -traceback -check bounds to see where. Large local arrays may need ulimit -s unlimited.
    - if: error.startswith('LookupError') and 'Resource' in error
      cause: input-missing
      summary: "NLTK did not find its data{{ ' at ' ~ place if place }}: {{ error }}"
      advice: If it is a file of yours, check its path. Otherwise download it beforehand, send it along, and set NLTK_DATA to its folder.
    - if: kind == 'C++' and 'NCCL' in error and ('remote process' in error or 'timeout' in error|lower)
      cause: job-crashed
      summary: "{{ who }} aborted, because one of its processes lost touch with the others: {{ error }}"
      advice: >
        Look for an earlier error in the output of the other ranks. If there is none, run it with NCCL_DEBUG=INFO, and
        tell the staff which machines it ran on.
    - if: kind == 'C++'
      cause: job-crashed
      summary: "{{ who }} aborted on an error that its program did not catch{{ ' at ' ~ place if place }}: {{ error }}"
      advice: >
        Run it by hand under gdb, with the same input. Once it has aborted, bt shows the call of yours that led there.
    - if: "'BrokenProcessPool' in error or 'exited unexpectedly' in error"
      cause: memory-exceeded
      confidence: guess
      summary: "One of the job's processes died without a word, which most often means that it ran out of memory: {{ error }}"
      advice: Try it with fewer processes. A crash in compiled code looks the same.
    - if: kind == 'Snakemake' and place
      summary: "{{ who }} stopped because a program that it launched failed: {{ error }}. The rule's log is {{ place }}."
      advice: That program's own error is not in this. Paste the end of that log, and I will read it.
    - if: "'ChildFailedError' in error or kind == 'Snakemake'"
      summary: "{{ who }} stopped because a program that it launched failed: {{ error }}"
      advice: That program's own error is not in this. Look further up, in the job's stdout, or in a log of its own.
    - if: error == 'KeyboardInterrupt'
      confidence: guess
      summary: "{{ who }} was interrupted (SIGINT){{ ' at ' ~ place if place }}, by a person or a wrapper."
      advice: Its event log shows whether it was removed, held or evicted.
    - if: topic == 'shell line'
      advice: >
        That line is for a shell, and not for Python. Take it out. To set a variable, put environment = "NAME=value" in
        the submit file. Anything else belongs in a shell script that then calls python3.
    - if: topic == 'stopped'
      cause: evicted
      confidence: guess
      summary: "The job's program was told to stop from outside: {{ error }}"
      advice: That is no fault of its code. {{ elsewhere ~ "'s accounting" if elsewhere else 'Its event log' }} shows whether it was removed, evicted or out of time.
    - if: error.startswith(('IndentationError', 'TabError'))
      advice: Indent that line as its block is, with spaces only. python -m py_compile checks a file before you submit.
    - if: error.startswith('SyntaxError') and (package or 'Non-ASCII' in error)
      advice: >
        The job probably runs an older Python than that file was written for. Print python --version in its script, and call the
        Python of your environment.
    - if: error.startswith('SyntaxError')
      advice: Mend that line. If it runs by hand, the job uses another version of Python than you do.
    - if: kind == 'arguments' and error.endswith('unrecognized arguments:')
      summary: "{{ who }} stopped at once, because its program got a blank argument that it does not expect."
      advice: In the job's script, look for a space after a backslash that should end a line, or an empty variable in quotes.
    - if: kind == 'arguments'
      summary: "{{ who }} stopped at once, because its program refused its arguments: {{ error }}"
      advice: >
        Compare what the program's --help lists with {% if elsewhere %}its line in the job's script.{% else %}arguments in the
        submit file, or its line in the job's script. A wrapper script has to pass them on, as "$@".{% endif %}
    - if: kind == 'pip'
      cause: python-import
      summary: "pip could not install what the job needs: {{ error }}"
      advice: >
        The worker may have another Python, no compiler or no route to the internet. Install the packages beforehand, and
        send them along or use a container.
    - if: kind == 'compiler' and place.startswith(('ROOT_cli', 'input_line'))
      summary: "ROOT could not compile the call of the macro: {{ error }}"
      advice: >
        Check the call on root's command line. The macro's function needs the name of its file, and the arguments have to
        fit it, with their quotes kept from the shell.
    - if: kind == 'linker'
      summary: "The job's program could not be linked, so it was never built: {{ error }}"
      advice: The command that links it lacks the source file or the library that defines that name. Add it, and build it by hand first.
    - if: kind == 'ROOT' and '<ACLiC>' in error
      confidence: guess
      summary: "ROOT could not build the job's macro: {{ error }}"
      advice: >
        If a compiler's error stands above that, mend it. If not, several jobs may be building in one shared folder at once.
        Build it before you submit, or have each job copy the macro to its own folder.
    - if: kind == 'LaTeX' and 'not found' in error
      cause: input-missing
      summary: "LaTeX did not find a file: {{ error }}"
      advice: Put that file beside the document, or use an installation of TeX that has it.
    - if: kind == 'compiler'
      summary: "The job's code did not compile, at {{ place }}: {{ error }}"
      advice: >
        {% if 'not found' in error or 'No such file' in error %}Check that name, with its capitals. If it is right, the job needs
        that header, and its folder on the include path.{% else %}Mend that line first, since later errors often follow from it.{% endif %}
        Compile it by hand in the environment that the job uses.
    - if: kind == 'script' and error.startswith('[') and '] Error' in error
      summary: "make could not build what the job needs: {{ error }}"
      advice: The command that failed printed its reason above that line. Run make by hand, in the environment that the job uses.
    - if: kind == 'script'
      summary: "The job's script stopped on an error{{ ' at ' ~ place if place }}: {{ error }}"
      advice: >
        {% if place.startswith(('cmsset', 'setup', 'activate', 'thisroot')) and 'unbound' in error %}That set-up script
        does not work under set -u. Put set +u before the line that sources it.
        {% elif 'variable' in error or 'not set' in error %}A job does not get your login environment. Set the variable in the
        script, or with environment in the submit file.
        {% elif place %}Run the script by hand, with the shell that its first line names. bash -n finds mistakes of syntax.
        {% else %}Put set -x at its top to see the command as it ran. An empty or unquoted variable is a common reason.{% endif %}
    - if: topic == 'import' and 'recompiling' not in error and 'incompatibility' not in error
      advice: >
        That comes from {{ package }} while it is imported, before your code gets to use it. Install it afresh in the job's
        environment, in a version that fits the other packages and the worker.
    - if: topic == 'undefined'
      advice: That name has no value when the line runs. Look for a misspelling, a missing import or a branch that skips it.
    - if: "'unexpected keyword argument' in error or (error.startswith('AttributeError') and 'module' in error)"
      advice: Check the name. If it is right, the job gets another version of that module than your code was written for.
    - if: "'try recompiling' in error or 'binary incompatibility' in error"
      cause: python-import
      advice: >
        A compiled package was built for another version of NumPy than the job gets. Install both together in one
        environment, and activate that in the job's script.
    - if: "'Too many open files' in error"
      advice: Close files when done with them, or use fewer worker processes. ulimit -n in the job's script shows the limit.
    - if: "'disk I/O error' in error or 'database is locked' in error or 'unable to lock file' in error"
      confidence: guess
      advice: >
        Locks often fail on a shared file system, or when several jobs use one file. Give each job its own copy, in its
        scratch folder.
    # What follows is the worker's doing as often as the program's, and the words alone do not tell which.
    - if: topic == 'network'
      cause: transfer-network
      confidence: guess
      summary: "{{ who }} could not fetch something from a server{{ ', at ' ~ place if place }}: {{ error }}"
      advice: >
        Try the address by hand. Many workers have no route to the internet, so fetch it beforehand and send it as input.
    - if: topic == 'denied'
      cause: permission-denied
      confidence: guess
      advice: Check the rights to that file and its folder. The job may run as another user than you.
    - if: "'.lock' in error and 'exists' in error"
      advice: Another job holds that lock, or one died and left it. Give each job its own copy of the folder.
    - if: topic == 'login'
      confidence: guess
      advice: >
        A service refused the job. Try the same by hand. If that works, the job lacks the key or the login in your home, so give
        it that in a file or a variable. If not, check the address and your access.
    - if: "'device-side assert' in error"
      advice: >
        Most often an index or a class label is out of range. Run it on the CPU, or with CUDA_LAUNCH_BLOCKING=1, to see where.
    - if: "'illegal memory access' in error or 'IllegalAddress' in error"
      confidence: guess
      advice: >
        Most often a kernel reads or writes beyond an array. Run it with CUDA_LAUNCH_BLOCKING=1, or under compute-sanitizer, to see
        where. If only one machine does it, tell the staff.
    - if: "'not compiled with cuda' in error|lower"
      cause: gpu-unsuitable
      advice: The job has a build of that package for CPUs only. Install the one for CUDA in its environment.
    - if: "'Address already in use' in error or 'EADDRINUSE' in error"
      advice: Another job on that worker has the port. Give each job its own, or let the program pick a free one.
    - if: topic == 'keyboard'
      advice: >
        A job has nobody to answer input(). Put the value in the code, or the answers in a file, with input = answers.txt above queue.
    - if: topic == 'mirror'
      advice: A job has nobody to choose a mirror. Give repos = "https://cloud.r-project.org" to install.packages.
    - if: topic == 'screen'
      advice: >
        A job has no screen. Write plots to files, with {{ 'type = "cairo"' if kind == 'R' else 'MPLBACKEND=Agg for Matplotlib' }}.
    - if: topic == 'write'
      cause: disk-full
      confidence: guess
      advice: A write broke off, most often on a full disk or quota. Check the space where it writes, and request_disk.
    - if: topic == 'cards'
      cause: gpu-unsuitable
      confidence: likely
      advice: A job sees only the cards that it asked for. {{ 'Ask for more' if elsewhere else 'Raise request_gpus' }}, or set the program to use fewer.
    - if: topic == 'devices'
      advice: >
        Some of its data is on the GPU and some on the CPU, which a test without a GPU would not show. Move it there,
        with .to(device) or .cpu().
    - if: topic == 'gpu'
      cause: gpu-unsuitable
      confidence: guess
      advice: >
        Run nvidia-smi in the job, to see that it has a card and which. If it has, run it by hand with
        CUDA_LAUNCH_BLOCKING=1, which shows the call that fails.
    - if: topic == 'file'
      cause: input-missing
      confidence: guess
      summary: "{{ who }} did not find a file or a folder{{ ' at ' ~ place if place }}: {{ error }}"
      advice: *sees_only
    - &lacks_a_package
      if: topic == 'package' and kind == 'Python'
      cause: python-import
      confidence: guess
      summary: "{{ who }} lacks a package, or the version of it that it needs: {{ error }}"
      advice: Install it in the environment that the job uses, and send that along or use a container.
    - {<<: *lacks_a_package, if: topic == 'package', cause: missing-library}
    - if: topic == 'damaged'
      confidence: likely
      advice: A file that it reads is empty, cut short or of another format. Check its size, and the step that wrote it.
    - if: topic == 'system'
      confidence: guess
    - if: topic == 'arguments' or (kind == 'Java' and 'nrecognized option' in error)
      advice: >
        The program did not get the arguments that it expects. Compare {{ "its line in the job's script" if elsewhere else
        'arguments in the submit file' }} with what it reads. A wrapper script has to pass them on, as "$@".
    - if: topic == 'function'
      advice: >
        Check its spelling. If it is right: a job starts a fresh R session, so load the function's package with library(), or source() its file and send that along.
    - if: topic == 'call'
      advice: The call does not fit the function's parameters, so compare it with the definition. If it works by hand, the job gets another version of that function.
    - if: topic == 'lookup'
      advice: >
        The data has no such key or column. Print those that it has just before that line, and check the spelling and that
        the job got the input that you meant.
    - if: topic == 'index'
      advice: >
        The data is shorter than the code expects, or empty. Print its size just before that line, and check the job's
        input and arguments.
    - if: topic == 'empty'
      advice: The data is empty by then. Print its size after each step that reads or selects it, and check the job's input.
    - if: topic == 'unpack'
      advice: That line gets another number of values than it has names for. Print what it gets, and see what the function returns.
    - if: topic == 'dtype'
      advice: A tensor there has another type of number than the operation takes. Print each one's dtype, and convert the odd one.
    - if: topic == 'advised'
      advice: The message goes on to say what to change. Try that first, in a short run with the same arguments.
    - if: topic == 'nothing'
      advice: A value there is empty, so an earlier step found or returned nothing. Check what set it, and the input that it read.
    - if: topic == 'type'
      advice: >
        That object has no such attribute. Check the spelling, and print its type just before that line. If it works by
        hand, the job gets another version of a package.
    - if: topic == 'weights'
      advice: The saved weights are of another model than the one that the code builds. Build it with the settings that they were saved with.
    - if: topic == 'shape'
      advice: Two arrays do not fit each other. Print their shapes just before that line, in a short run with the same arguments.
    - if: topic == 'number'
      advice: A text is read as a number that it is not{{ ', and int() takes no decimal point' if 'int()' in error }}. See where that value comes from, such as the job's arguments or a header line.
    - if: topic == 'nan'
      advice: Some values are missing or not finite. Find the first step that gives them, in a run by hand with the same input.
    - if: topic == 'locale'
      advice: >
        A job often has no locale, so Python takes text for ASCII. Put export LC_ALL=C.UTF-8 in its script, or open files as UTF-8.
    - if: topic == 'exists'
      advice: An earlier run or another job has made it. Give each job its own name, or use os.makedirs with exist_ok=True.
    - if: topic == 'folder'
      advice: That is a folder, where a file is expected. Add the file's name, or see whether the variable that gives it is empty.
    - if: topic == 'table'
      advice: >
        Check that the job gets the database that you meant, and that the step which fills it ran. SQLite makes an empty
        one where it finds none.
    - if: topic == 'pickle'
      advice: A newer Python wrote that file. Run the job with that version, or save the file with a lower protocol.
    - if: topic == 'debugger'
      advice: The code has a breakpoint() or set_trace() there, and a job has nobody to type at it. Take it out.
    - if: topic == 'slow'
      confidence: guess
      advice: >
        That limit is the program's own, and not the batch system's. If the step is only slow, raise its timeout. If it waits
        for a server or another process, look for an error of that one.
    - if: topic == 'unpicklable'
      advice: That object cannot be saved or sent to another process. Make it inside the process that uses it, or use only one.
    - if: topic == 'child'
      advice: >
        That only says that a command failed. Its own error is further up, in the job's stdout, or in output that the
        program captured. Run that command by hand in the job's environment.
    - if: topic == 'value'
      advice: A value there has another type than the code expects. Print its type, in a run by hand with the same arguments.
    - if: topic == 'check'
      advice: >
        The code stops itself there, on a check of its own. Read the condition, and run it by hand with the job's
        arguments and input to see the values.
    - if: topic == 'refusal'
      advice: "{{ package }} raised that on a call from that line. Check the values that the call gives it against those words."
    - if: topic == 'zero'
      advice: A divisor there is 0, as the count of an empty input would be. Check where it comes from.
    - if: topic == 'shell' and 'Terminated' not in error
      advice: Put set -x at the top of the script, to see that line as it ran. An empty or unquoted variable is a common reason.
      check: Its event log shows whether it failed.
    - if: kind == 'unmarked' and error.startswith('User defined signal')
      cause: runtime-exceeded
      confidence: guess
      summary: "The job's program died of a signal that batch systems send shortly before a time limit: {{ error }}"
      advice: Compare its run time with the limit. Its event log shows what stopped it.
    - if: kind == 'unmarked' and 'Terminated' in error
      cause: evicted
      confidence: guess
      summary: "The job's program was told to stop (SIGTERM): {{ error }}"
      advice: Its event log shows whether it was removed, held or evicted.
    - if: kind == 'unmarked'
      confidence: guess
      advice: >
        The lines above it, or the end of the job's stdout, show which step printed that. Run that step by hand with the same
        arguments and input.
      check: Its event log shows whether it failed.

- id: stderr-child-died
  cause: job-crashed
  title: a program that it started died
  values: {signal: 11, error: "ProcessExitedException: process 0 terminated with signal SIGSEGV"}
  summary: "{{ who }} stopped because a program that it started crashed, with {{ signal|signal }}."
  evidence: "{{ error }}"
  advice: >
    The traceback only reports that. Run the program alone, in one process and on the same input. If it is Python's,
    PYTHONFAULTHANDLER=1 shows where it crashes, which is often in a compiled library that does not fit the others.
  but:
    - if: signal == 9
      cause: memory-exceeded
      confidence: guess
      summary: A program that the job started was killed from outside, which most often means that it ran out of memory.
      advice: Each of its processes counts against request_memory.
    - if: signal == 15
      cause: evicted
      confidence: guess
      summary: A program that the job started was told to stop (SIGTERM), as it is when its job loses its slot.
      advice: The event log shows whether the job was removed, held or evicted.

- id: stderr-r-folder-missing
  cause: output-path-missing
  title: output folder missing
  priority: error
  confidence: likely
  when:
    text:
      - '(?:Calls:|Error in) .{0,200}(?:write[._]\w+|saveRDS|\bsave\b|"w[bt]?"\))'
      - 'cannot open (?:compressed )?file ''(?P<path>[^'']*/[^'']+)''(?::|, probable reason) ''?No such file'
  summary: The job could not write {{ path }}, because its folder does not exist on the worker.
  check: A job starts in an empty folder, and may not see yours. Make the folder in the job's script, with mkdir -p.
  examples:
    match:
      - text: "Calls: write.csv -> eval.parent -> eval -> eval -> <Anonymous> -> file In addition: Warning message: cannot open file 'out/birds.csv': No such file or directory"  # R 4.5
        says: write out/birds.csv

- id: stderr-java-class-missing
  cause: missing-library
  title: Java class missing
  priority: symptom
  when:
    job: {ClusterId: {defined: true}}
    text: {any: ['Could not find or load main class (?P<name>\S+)', '(?:NoClassDefFoundError|ClassNotFoundException): (?P<name>\S+)']}
  summary: Java did not find the class {{ name }} where the job ran.
  advice: Name its .class or .jar file in transfer_input_files, and put it on the class path without its folder.
  examples:
    match:
      - {text: "Error: Could not find or load main class Align", job: {ClusterId: 1}, says: class Align}  # Java 17
      - {text: "Caused by: java.lang.ClassNotFoundException: Align", job: {ClusterId: 1}}  # Java 17
