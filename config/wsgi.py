import os
from datetime import datetime

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from config.home import keep_temporary_files_in
from dashboard.activity import activity_chart
from extraction.lexicon import glossary, lexicon
from extraction.text.morphology import russian_analyser

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()
keep_temporary_files_in(settings.FILE_UPLOAD_TEMP_DIR)

# Loaded now, so that no visitor waits for them.
reverse("cases")
lexicon()
russian_analyser()
glossary()
activity_chart([(datetime.now(), True)])
