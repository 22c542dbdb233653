"""What a study's page is sent. `page/types.d.ts` describes the same fields."""
