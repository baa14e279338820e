"""What any layer may use: errors, refusals as data, amounts, tasks and logs."""
