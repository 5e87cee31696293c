import io
import json

from dashboard.exports.plain import write_json


def export_case(case):
    write_json(case, None, file := io.BytesIO())
    return json.loads(file.getvalue())
