"""Getting ready for a game: creatures, the library, encounters, rules and campaigns."""

from fastapi import APIRouter

from bloodied.web.api.prep import campaigns, creatures, drafts, encounters, library, rules

router = APIRouter()
for part in (creatures, drafts, encounters, library, rules, campaigns):
    router.include_router(part.router)
