# CMS's CRAB client: why it refused a command, and the exit codes of a task's jobs, which are those of WMCore's
# WMExceptions.py.

- id: crab-project-exists
  cause: submit-syntax
  title: the CRAB project exists
  priority: reason
  when: {text: 'Working area ''(?P<folder>[^''%]+)'' already exists'}
  summary: CRAB submitted nothing, because the project folder {{ folder|basename }} is there from an earlier try.
  advice: >
    Give General.requestName a new value. Delete the folder instead only if that try submitted no task, since crab status
    needs it.
  examples:
    match:
      - {text: "ConfigException: Working area '/work/ana/crab_projects/crab_skim' already exists", says: [crab_skim, requestName]}  # CRAB: ClientUtilities.py

- id: crab-configuration-missing
  cause: input-missing
  title: no CRAB configuration file
  priority: reason
  when: {text: 'CRAB configuration file (?P<file>[^\s%]+) not found'}
  summary: CRAB submitted nothing, because it did not find its configuration file {{ file }}.
  advice: Name the file with crab submit -c FILE. A relative path counts from the folder where you type that.
  examples:
    match:
      - {text: CRAB configuration file skim_cfg.py not found., says: skim_cfg.py}  # CRAB: SubCommand.py

- id: crab-configuration-wrong
  cause: submit-syntax
  title: CRAB refused the configuration
  priority: reason
  when:
    text:
      any:
        - 'Invalid CRAB configuration:? (?P<reason>.{1,300})'
        - 'Error while loading CRAB configuration: (?P<unloaded>.{1,300})'
        - 'Invalid input parameter (?:< )?(?:X-Error-Info|Reason is): (?P<refusal>.{1,300}?)(?: Error Id:| (?:< )?X-Rest|$)'
  summary: >
    CRAB submitted nothing, because {% if unloaded %}it could not load the configuration: {{ unloaded.split(' Please refer')[0] }}
    {% elif refusal %}its server refused a setting: {{ refusal }}{% else %}the configuration is not valid: {{ reason }}{% endif %}
  advice: >
    {% if unloaded %}The file is Python, and has to make a Configuration object. Run it with python3 to see where it fails.
    {% elif 'asyncdest' in (refusal or '') %}That is Site.storageSite, which takes the name of a CMS site, such as T2_CH_CERN.
    {% else %}Mend that setting in the CRAB configuration file, and submit it again.{% endif %}
  examples:
    match:
      - Invalid CRAB configuration parameter Data.splitting.  # CRAB: RESTUserWorkflow.py
      - {text: "Invalid CRAB configuration: Parameter Site.storageSite is missing.", says: Site.storageSite}  # CRAB: submit.py
      - {text: "Error while loading CRAB configuration: name 'confg' is not defined", says: confg}  # CRAB: SubCommand.py
      - text: "Server answered with: Invalid input parameter Reason is: Incorrect 'asyncdest' parameter Error Id: 4f"  # CRAB: crab.py
        says: Site.storageSite

- id: crab-schedds-full
  cause: schedd-limit
  title: CRAB's schedds are full
  priority: reason
  when: {text: 'All possible CRAB schedd.s are saturated'}
  summary: CRAB's server could not submit the task, because all its schedds were full. That is no fault of the task.
  advice: Submit it again later, with a new General.requestName.
  examples:
    match:
      - "All possible CRAB schedd's are saturated. Try later"  # CRAB's server, in a public report

- id: crab-command-failed
  cause: program-error
  title: crab {{ command }} failed
  values: {command: submit, error: "'module' object has no attribute 'process'", dry_run: false}
  summary: "crab {{ command }} stopped on an error: {{ error }}"
  advice: If those words are about a file of yours, mend it. If not, send crab.log to CRAB's support.
  but:
    - if: dry_run
      cause: job-failed
      summary: "CRAB's dry run failed on the machine where you submit{{ '. Its first error: ' ~ error if error else '.' }}"
      advice: Later errors often follow from the first. Run that step by hand, mend it, and submit with a new General.requestName.
    - if: error.startswith('Failure message from server')
      cause: unknown
      summary: "CRAB's server could not carry out the task. {{ error }}"
      advice: If that names a setting or a dataset, mend it and submit with a new General.requestName. If not, send crab.log to CRAB's support.
    - if: command == 'submit' and "attribute 'process'" in error
      advice: The file in JobType.psetName has to be a cmsRun configuration, which defines process. Try it with cmsRun first.
    - if: error.startswith('Keyboard Interrupted')
      cause: removed-by-user
      summary: crab {{ command }} was interrupted from the keyboard.
      advice: Run it again.

- id: crab-jobs-failed
  cause: job-failed
  title: "{{ 'no exit code' if exit_code is none else 'postprocessing failed' if exit_code == 90000 else 'exit code ' ~ exit_code }}"
  separate: true
  values: {exit_code: 8028, failed: 3, total: 40, said: "", resubmitted: false}
  summary: >
    {% set meanings = {
      -1: 'which says only that no reason was recorded',
      127: 'a command was not found',
      137: 'something killed the program, often for lack of memory',
      7000: 'cmsRun refused its command line',
      7001: 'cmsRun did not find its configuration file',
      7002: 'cmsRun could not read its configuration file',
      8001: 'cmsRun stopped on an exception',
      8002: 'cmsRun stopped on an exception of C++',
      8004: 'cmsRun could not get more memory',
      8006: 'a product that a module asks for is not in the event',
      8007: 'a class has no dictionary',
      8009: 'the cmsRun configuration has a mistake',
      8019: 'a file named with FileInPath was not found',
      8020: 'an input file could not be opened',
      8021: 'an input file could not be read',
      8022: 'ROOT had a fatal error',
      8028: 'an input file could be opened neither at the site nor from another',
      8030: 'too much virtual memory was used',
      8031: 'too much memory was used',
      8032: 'the time limit was reached',
      8501: 'the event generator failed',
      10034: 'the site lacks that CMSSW release',
      10040: 'the wrapper could not make the cmsRun configuration on the worker',
      50115: 'cmsRun left no valid job report, which often means a crash',
      50513: 'the CMSSW area could not be set up',
      50660: 'too much memory was used',
      50662: 'too much disk was used',
      50664: 'the time limit was reached',
      50665: 'no site gave a start in time',
      60302: 'an expected output file was not written',
      60322: 'you may not write to the storage site',
      60323: 'your storage quota is full'} %}
    {% set meaning = meanings.get(exit_code) or ('the program crashed' if exit_code in (132, 134, 135, 139) else
      'the output could not be copied to storage' if exit_code in (60307, 60311, 60317, 60318, 60321, 60324, 60403) else '') %}
    {% if total > failed %}{{ failed|number }} of the CRAB task's {{ total|number }} jobs{% else %}{{ failed|count('job') }} of the CRAB task{% endif %}
    failed{% if exit_code is none %}, and this gives no exit code{% elif exit_code == 90000 %} in postprocessing, which is mostly the
    transfer of the output to your storage site{% else %} with exit code
    {{ exit_code }}{{ (', ' if exit_code == -1 else ': ') ~ meaning if meaning }}{% endif %}.
    {{ 'A resubmission was requested after that.' if resubmitted }}
  evidence: "{{ said }}"
  advice: >
    crab status --verboseErrors shows the messages, and crab getlog --short --jobids N fetches a job's log.
    {% if exit_code is none or exit_code < 0 %}If they show no error of your program, crab resubmit may do.
    {% else %}A mistake in your code or configuration needs a new task, since crab resubmit runs the same files.{% endif %}
  but:
    - if: exit_code in (8004, 8030, 8031, 50660)
      cause: memory-exceeded
      advice: Ask for more with crab resubmit --maxmemory MB, and in a new task with JobType.maxMemoryMB.
    - if: exit_code in (8032, 50664)
      cause: runtime-exceeded
      advice: Ask for more with crab resubmit --maxjobruntime MINUTES. If that is not enough, submit a new task with a lower Data.unitsPerJob.
    - if: exit_code == 50662
      cause: disk-exceeded
      advice: Write less in each job. Submit a new task with a lower Data.unitsPerJob.
    - if: exit_code == 50665
      cause: idle-too-long
      advice: Run crab resubmit with more sites in --sitewhitelist, or with less memory and time.
    - if: exit_code in (8020, 8021, 8028)
      cause: remote-file-access
      advice: >
        That is often a site's passing fault, which crab resubmit gets past. If the same jobs fail again, crab status
        --verboseErrors names the file. Check that it has a copy on disk, or avoid the site with --siteblacklist.
    - if: exit_code in (60307, 60311, 60317, 60318, 60321, 60324, 60403, 90000)
      cause: remote-file-access
      confidence: likely
      advice: Check your quota there, and that crab checkwrite --site SITE works. Then run crab resubmit.
    - if: exit_code == 60322
      cause: permission-denied
      advice: Check Site.storageSite and Data.outLFNDirBase with crab checkwrite, and ask that site for access.
    - if: exit_code == 60323
      cause: quota-exceeded
      advice: Free some space at the storage site, and run crab resubmit.
    - if: exit_code == 60302
      cause: output-missing
      advice: Check that the names in JobType.outputFiles are those that the job writes. crab getlog --short --jobids N fetches a job's log.
    - if: exit_code in (10031, 10032, 10034, 50513)
      cause: cvmfs-unavailable
      confidence: guess
      advice: Avoid that site with crab resubmit --siteblacklist. If it fails at every site, check the release and its architecture.
    - {if: "exit_code in (132, 134, 135, 139, 50115)", cause: job-crashed, confidence: likely}
    - {if: exit_code and 7000 <= exit_code < 9000, cause: program-error}
