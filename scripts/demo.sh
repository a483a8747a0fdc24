#!/usr/bin/env bash
# Probes this machine and opens the viewer with its report beside a bundled one.
# Usage: demo.sh PROBE REPORT
set -euo pipefail
cd "$(dirname "$0")/.."
probe=$1 report=$2

"$probe" collect --level info -o "$report" >/dev/null
if ! grep -q '"CL_DEVICE_NAME"' "$report"; then
    echo "This machine has no OpenCL device, so the demo uses PoCL, which runs on the CPU." >&2
    scripts/setup.sh pocl
fi
"$probe" collect --label "This machine" -o "$report"
"$probe" view "$report" examples/h100.json
