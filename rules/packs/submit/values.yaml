# Values in a submit description that condor_submit and the bindings refuse.

- id: submit-bad-expression
  cause: submit-syntax
  title: malformed expression
  priority: reason
  when:
    - text: 'Parse error in (?:JOBSET )?expression:.{0,60}?(?P<name>[a-z_]\w*) ='
    - text:
        any:
          - 'Parse error in expression(?::|\W*$)'
          - 'Unable to insert expression'
          - 'did you forget to quote a string value'
    - text: {any: ['ClassAdParseError', 'Unable to parse string into a ClassAd', 'Failed to parse the job ClassAd']}
  summary: Nothing was submitted, because the value of {{ name or "an attribute" }} is no valid ClassAd expression.
  advice: >
    {% if name in ("RequestMemory", "RequestDisk") %}Write a size as a number and one of KB, MB, GB and TB, as in 2GB. In a formula,
    {% else %}Put text in straight double quotes, compare with ==, and{% endif %} match the brackets.
    A comment must be on a line of its own, and a macro that is not defined becomes empty.
  examples:
    match:
      - {text: "ERROR: Parse error in expression: RequestDisk = 2 gigs ^^^", says: [RequestDisk, GB and TB]}  # HTCondor 8.4: submit.cpp
      - "ERROR: Unable to insert expression: Requirements = (Memory >"  # HTCondor 8.4: submit.cpp
      - "ERROR: could not insert SUBMIT_ATTR Site. did you forget to quote a string value?"  # HTCondor: submit_utils.cpp
      - "classad.ClassAdParseError: Unable to parse string into a ClassAd."  # HTCondor: classad.cpp
      - "From submit: Failed to parse the job ClassAd. This may reflect a problem with your submit file syntax."  # HTCondor
    no_match:
      - Parse error in expression at line 3 of page.html

- id: submit-circular-expression
  cause: submit-syntax
  title: expression refers to itself
  priority: reason
  when: {text: 'Is Circular\. Did you intend(?: to use (?P<macro>\$\(\w+\)))?'}
  summary: Nothing was submitted, because an expression refers to itself.
  advice: To add to an earlier line of the submit file, write {{ macro or "its name as $(NAME)" }}.
  examples:
    match:
      - {text: "Is Circular. Did you intend to use $(Rank) ?", says: "write $(Rank)"}  # HTCondor: submit_utils.cpp

- id: submit-unknown-universe
  cause: submit-syntax
  title: unknown universe
  priority: reason
  when:
    - text: 'I don''t know about the ''(?P<name>[^'']*)'' universe'
    - text: 'Unknown (?:Remote_)*universe of ''(?P<name>[^'']*)'' specified'
  summary: Nothing was submitted, because this HTCondor has no universe {{ name or "of that name" }}.
  advice: Most jobs want universe = vanilla, or container.
  examples:
    match:
      - "ERROR: I don't know about the 'contianer' universe."  # HTCondor 8.4: submit.cpp
      - "ERROR: Unknown Remote_Universe of 'vanila' specified"  # HTCondor: submit_utils.cpp

- id: submit-bad-arguments
  cause: submit-syntax
  title: malformed arguments or environment
  priority: reason
  when:
    - text: {any: ['The (?:full )?(?:arguments|environment) you specified w', 'Found illegal unescaped double-quote']}
    - text:
        any:
          - 'Unexpected characters following double-quote'
          - 'Unterminated double-quote\.'
          - 'Unbalanced (?:single-)?quote starting here'
    - text:
        any:
          - 'Missing ''='' after environment variable'
          - 'failed to insert (?:java vm |tool daemon )?(?:arguments|environment)'
          - 'ERROR: (?:Invalid shell arguments|Failed to parse arguments string)'
  summary: Nothing was submitted, because the quotes in arguments or environment are malformed.
  advice: >
    Put the whole value in double quotes, and an item with spaces in single quotes: arguments = "-t 'two words'".
    Write a quote that belongs to the text twice.
  examples:
    match:
      - 'ERROR: Found illegal unescaped double-quote: "a b" The full arguments you specified were: -t "a b"'  # HTCondor: condor_arglist.cpp
      - "ERROR: Unterminated double-quote."  # HTCondor: condor_arglist.cpp
      - "ERROR: Unbalanced quote starting here: 'a b"  # HTCondor: condor_arglist.cpp
      - "ERROR: Missing '=' after environment variable 'HOME'."  # HTCondor: env.cpp
      - "ERROR: failed to insert arguments: Cannot represent 'a b' in V1 arguments syntax."  # HTCondor: dagman_utils.cpp
      - 'ERROR: Failed to parse arguments string: a "b'  # HTCondor 8.8: user_proc.cpp
      - "Unexpected characters following double-quote. Did you forget to escape the double-quote by repeating it?"  # HTCondor: condor_arglist.cpp

- id: submit-bad-value
  cause: submit-syntax
  title: invalid value
  priority: reason
  when:
    - text:
        any:
          - 'is invalid[,.] (?:it )?must eval '
          - '\w=\S* is invalid[,.] (?:(?:it )?must be|self reference)'
          - 'must be a quoted string, not'
          - 'cannot declare both docker_image'
    - text:
        any:
          - 'is not a valid (?:container[ _]|docker_)image'
          - 'must be a directory, have a docker'
          - 'does not allow use of container_image'
    - text: {any: ['Notification must be .Never', 'Invalid value .\S+ for grid type', 'Invalid concurrency limit ''']}
    - text: {any: ['(?-i:ERROR): Invalid accounting_group', 'Invalid accounting_group\w*(?::| [''"])']}
      not_text: 'Failed to commit'
    - text:
        any:
          - 'invalid value \(?\S+ for .?(?:should_?transfer|when_?to_?transfer)'
          - 'you specified a value for both'
    - text:
        any:
          - 'you specified files you want Condor to transfer'
          - '(?:WhenToTransferOutput|when_to_transfer_output).{0,80}(?:yet|but|incompatible)'
    - text: {any: ['Failed to expand macros in:', 'Used queue command without', 'No submit filename was provided']}
    - text:
        any:
          - 'You cannot use (?:both \w+_\w+|input, ouput)'
          - 'is not valid for (?:Image Size|disk_usage)'
          - 'require[s]? a valid CREDD_HOST'
    - text: '(?-i:ERROR): (?:invalid (?:signal \S+(?:$| (?-i:[^a-z]))|integer setting )|Image Size must be positive|.(?:ec2_\w+|vm_disk). (?:has incorrect format|requires))'
    - text:
        any:
          - 'must have an increasing sequence of values'
          - 'when there are not yet any Requirements'
          - 'Requested container service \S+ was not assigned a port'
          - 'vm_type of \S+ is no longer supported'
          - 'Interactive jobs cannot be materialized'
    - text:
        any:
          - 'got invalid attribute named'
          - 'received invalid attribute value'
          - 'invalid attribute name \S+ .{0,40}for attrib=value'
    - text:
        any:
          - 'is not valid for Memory Usage'
          - '=\S* is out of bounds 0 to'
          - 'error\. Value should be true, false, or auto'
          - 'In Java universe, you must specify the class'
    - text:
        any:
          - 'is deprecated\. Please use on_exit_remove'
          - '(?:BOINC|Unicore|EC2|GCE|Azure)(?: grid)? jobs require an? (?:service URL|[''"])'
          - 'ERROR: No resource identifier was found'
          - 'is incorrectly specified For example'
  summary: Nothing was submitted, because a setting in the submit file is not valid.
  advice: The message names it. Correct that line and submit again.
  examples:
    match:
      - "ERROR: max_retries=many is invalid, must eval to an integer."  # HTCondor: submit_utils.cpp
      - "ERROR: transfer_output_remaps must be a quoted string, not: a = b"  # HTCondor 8.4: submit.cpp
      - "ERROR: invalid signal SIGSTPO"  # HTCondor: submit_utils.cpp
      - "QMGMT:22:Got invalid attribute named run-no for job 61.0"  # HTCondor: qmgmt.cpp
      - "ERROR: max_retries=$(max_retries) is invalid. self reference is not allowed"  # HTCondor: submit_utils.cpp
      - "ERROR: cannot declare both docker_image and container_image"  # HTCondor: submit_utils.cpp
      - "ERROR: 'a b' is not a valid docker_image"  # HTCondor: submit_utils.cpp
      - "ERROR: container_image must be a directory, have a docker:: prefix, or end in .sif."  # HTCondor: submit_utils.cpp
      - "ERROR: docker universe does not allow use of container_image."  # HTCondor: submit_utils.cpp
      - "ERROR: Notification must be 'Never', 'Always', 'Complete', 'Start', or 'Error'"  # HTCondor 8.4: submit.cpp
      - "ERROR: Invalid value 'gt9' for grid type"  # HTCondor
      - "ERROR: Invalid concurrency limit 'a b'"  # HTCondor 8.4: submit.cpp
      - "ERROR: Invalid accounting_group: my group"  # HTCondor: submit_utils.cpp
      - "ERROR: invalid value (maybe) for should_transfer_files. Please either specify YES, NO, or IF_NEEDED and try again."  # HTCondor
      - "ERROR: you specified a value for both arguments and args."  # HTCondor 8.4: submit.cpp
      - 'ERROR: you specified files you want Condor to transfer via "transfer_input_files", but you disabled should_transfer_files.'  # HTCondor: submit_utils.cpp
      - 'ERROR: "when_to_transfer_output = ON_EXIT_OR_EVICT" and "should_transfer_files = IF_NEEDED" are incompatible.'  # HTCondor: submit_utils.cpp
      - "ERROR: Failed to expand macros in: arguments"  # HTCondor 8.4: submit.cpp
      - "ERROR: Used queue command without specifying an executable"  # HTCondor: submit.cpp
      - "ERROR: No submit filename was provided, and 'fit.sub' was given as the output filename for -dump or -dry-run."  # HTCondor: submit.cpp
      - "ERROR: You cannot use input, ouput, and error parameters in the submit description file for vm universe"  # HTCondor 8.4: submit.cpp
      - "ERROR: 'big' is not valid for Image Size"  # HTCondor: submit_utils.cpp
      - "ERROR: run_as_owner requires a valid CREDD_HOST configuration macro"  # HTCondor 8.4: submit.cpp
      - "ERROR: retry_request_memory must have an increasing sequence of values, but 1024 is not greater than 2048"  # HTCondor: submit_utils.cpp
      - "ERROR: 'Requirements = MY.Requirements' when there are not yet any Requirements"  # HTCondor: submit_utils.cpp
      - "ERROR: Requested container service 'web' was not assigned a port, or the assigned port was not valid."  # HTCondor: submit_utils.cpp
      - A VM_TYPE of vmware is no longer supported  # HTCondor: vmuniverse_mgr.cpp
      - "ERROR: Interactive jobs cannot be materialized late"  # HTCondor: submit.cpp
      - "Received invalid attribute value 'a b' for job 61.0; ignoring"  # HTCondor: qmgmt.cpp
      - "ERROR: 'big' is not valid for Memory Usage"  # HTCondor 10.0: submit_utils.cpp
      - "ERROR: job_machine_attrs_history_length=-1 is out of bounds 0 to 2147483647"  # HTCondor
      - "ERROR: use_scitokens error. Value should be true, false, or auto."  # HTCondor: submit_utils.cpp
      - "ERROR: In Java universe, you must specify the class name to run."  # HTCondor
      - "ERROR: exit_requirements is deprecated. Please use on_exit_remove or on_exit_hold."  # HTCondor 8.8: submit_utils.cpp
      - "ERROR: EC2 jobs require a 'ec2_ami_id' parameter"  # HTCondor 8.4: submit.cpp
      - "ERROR: No resource identifier was found."  # HTCondor 8.4: submit.cpp
      - "ERROR: 'vm_memory' is incorrectly specified For example, for vm memroy of 128 Megabytes, you need to use 128 in your submit description file."  # HTCondor: submit_utils.cpp
      - "invalid attribute name '2x' for attrib=value assigment"  # HTCondor: submit.cpp
    no_match:
      - "port is invalid, must be a number"
      - "Invalid concurrency limit: 0"
      - "Value should be true, false, or auto"
      - EC2 jobs require an account
      - "ERROR: Failed to commit job submission into the queue. ERROR: Invalid accounting_group: cms"
