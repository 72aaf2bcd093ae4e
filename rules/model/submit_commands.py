"""The common commands of a submit file."""

import re

COMMANDS = frozenset(
    re.findall(
        r"\w+",
        """executable shell arguments universe input output error log initialdir getenv environment requirements rank
        request_memory request_disk request_cpus request_gpus require_gpus should_transfer_files transfer_input_files
        transfer_output_files transfer_output_remaps when_to_transfer_output transfer_executable output_destination
        x509userproxy use_x509userproxy use_oauth_services container_image docker_image notification notify_user
        accounting_group accounting_group_user max_retries max_materialize max_idle periodic_hold periodic_release
        periodic_remove on_exit_hold on_exit_remove stream_output stream_error batch_name priority
        retry_request_memory retry_request_memory_max retry_request_memory_increase arguments2 environment2
        transfer_input transfer_output transfer_error initial_dir preserve_relative_paths machine_count""",
    )
)
