# Transfers whose reason is cut off or names no cause.

- id: transfer-output-by-code
  cause: output-missing
  title: file missing in a transfer
  priority: step
  beats: transfer-peer-lost
  confidence: guess
  when:
    - {transfer: {direction: output, errno: 2, plugin: false}}  # abridged, so that the side is not known
    - text: 'Transfer output files failure\W*$'
    - {codes: 12, subcodes: 2}
    - transfer: {direction: output}
      text: {any: ['failure at (?:the )?exec', 'STARTER at \S+ failed to send file\(s\) to \S+ error reading']}
      not_text: {any: ['errno \d', 'Details: \w+ \w+ \w+ \S+ \w']}
    - text: 'STARTER at \S+ failed to send file\S*(?: to)?(?: <[^\s>]*)?\W*$'  # cut off by condor_q -hold
  summary: "{{ who }} did not write an output file that HTCondor was told to bring back."
  check: &whole The whole hold reason names the file and the error. A missing folder for the output looks the same from this much.
  fixes: &show
    - {label: Show the whole reason, commands: "{{ condor('q') }} {{ id }} -af HoldReason"}
  examples:
    match:
      - "Transfer output files failure ... hists.root: No such file"  # IceProd: condor.py
      - Job was held. Code 12 Subcode 2  # HTCondor: condor_event.cpp
      - "Transfer output files failure at execution point slot1_2@wn…"  # HTCondor: baseshadow.cpp
      - "Error from slot1@wn: STARTER at 192.0.2.2 failed to send file(s) to <192.0"  # HTCondor: file_transfer.cpp
      - Transfer output files failure  # HTCondor: pseudo_ops.cpp
      - "Error from slot1@wn1: STARTER at 192.0.2.7 failed to send file(s) to <192.0.2.7:9618>: error reading from /var/lib"  # HTCondor 10.0: file_transfer.cpp
    no_match:
      - "Error from slot1@wn1: STARTER at 192.0.2.7 failed to send file(s) to <192.0.2.7:9618>: error reading from out.root: (errno 24) Too many open files"
      - "Transfer output files failure at execution point slot1@wn1 while sending files to access point ap1. Details: reading from file out.root failed"

- id: transfer-input-by-code
  cause: input-missing
  title: file missing in a transfer
  priority: step
  beats: transfer-peer-lost
  confidence: guess
  when:
    - text: 'Transfer input files failure(?:\W*$| \.\.\. (?:using )?protocol \w+\W*$)'
    - {codes: 13, subcodes: 2}
    - transfer: {direction: input}
      text: {any: ['failure at acc', 'SHADOW at \S+ failed to send file\(s\) to \S+ error reading']}
      not_text: {any: ['errno \d', 'Details: \w+ \w+ \w+ \S+ \w']}
    - text: 'SHADOW at \S+ failed to send file\S*(?: to)?(?: <[^\s>]*)?\W*$'
  summary: "{{ who }} {{ stopped }} because an input file does not exist."
  check: Old versions of HTCondor give this code for a missing output file too. The whole hold reason names the file.
  fixes: *show
  examples:
    match:
      - "held with code 13, subcode 2"  # a job monitor, in a public report
      - "Error from slot1@wn: SHADOW at 192.0.2.1 failed to send file(s) to"  # HTCondor: file_transfer.cpp
      - Transfer input files failure  # HTCondor: pseudo_ops.cpp
      - Transfer input files failure at access point ap1  # HTCondor: pseudo_ops.cpp
      - "Error from slot1@wn1: SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>: error reading from /home"  # HTCondor 10.0: file_transfer.cpp

- id: transfer-peer-lost
  cause: transfer-network
  title: transfer broke off
  priority: step
  confidence: guess
  when:
    - transfer: {}
      text:
        any:
          - 'failed to (?:send|receive) file\(s\) (?:to|from) <[^>]*>'
          - 'failed to receive file /'
          - 'Error: (?:receiving|sending) file'
          - 'Details: (?:receiving|sending) file'
      not_text: 'errno \d'
    - text: {any: ['Failed to transfer files\W*(?:$|\d|Code)', 'File transfer failed (?:\(|to start)']}
  summary: "{{ who }} {{ stopped }} because the connection broke while its {{ transfer.direction or 'data' }} was transferred."
  check: The reason names no error on a file. If {{ a_retry }} ends the same way, the staff can see more in the ShadowLog.
  fixes: {label: Release, then: release}
  examples:
    match:
      - "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:9618>; SHADOW failed to receive file(s) from <192.0.2.2:4>"  # HTCondor: file_transfer.cpp
      - "Error from slot4@node2: Failed to transfer files"  # HTCondor: pseudo_ops.cpp
      - "Error from slot1@wn1: SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>; STARTER at 192.0.2.7 failed to receive file /var/lib/condor/execute/dir_412/a.root"  # HTCondor 10.0: file_transfer.cpp
      - "Error from slot1@wn1: STARTER at 192.0.2.7 failed to send file(s) to <192.0.2.7:9618>; SHADOW at 192.0.2.1 - |Error: receiving file /home/ana/out.root"  # HTCondor: file_transfer.cpp
      - "Transfer output files failure at access point ap1 while receiving files from execution point slot1@wn1. Details: receiving file /home/ana/out.root"  # HTCondor: file_transfer.cpp
      - {text: "File transfer failed (status=0).", source: hold}  # HTCondor
    no_match:
      - "Error from slot1@wn1: STARTER at 192.0.2.7 failed to send file(s) to <192.0.2.7:9618>; |Error: sending file out.root: (errno 24) Too many open files"

- id: transfer-other
  cause: unknown
  title: transfer failed
  priority: topic
  when:
    - {transfer: {}}
    - {codes: [12, 13]}
  summary: >
    {{ who }} {{ stopped }} because the transfer of its {{ transfer.direction or 'files' }} failed
    {{- ' on the %s'|format('worker' if transfer.side == 'worker' else 'submit side') if transfer.side }}.
  advice: I cannot tell why from this. The end of the whole hold reason names the file and the error.
  fixes: *show
  examples:
    match:
      - Transfer output files failure at access point ap1  # HTCondor: baseshadow.cpp
      - {text: odd, code: 13, subcode: 75}  # HTCondor: condor_holdcodes.h
